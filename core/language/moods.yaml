# Looks and moods that expand to plans when no VLM is wired. Each step is a line of a plan's text.
cinematic:
  also: [movie-like, filmic, movie still, scene from a movie]
  steps:
    - "brightness | hold back the highlights | control: highlights | direction: down | degree: slight"
    - "style | apply a cinematic grade | look: cinematic"

cozy:
  also: [cosy, cozier, cosier, homey, homely, inviting, welcoming, snug, hygge]
  steps:
    - "color_tone | warm the light | control: temperature | direction: up"
    - "brightness | open the shadows | control: shadows | direction: up | degree: slight"
    - "lighting | add a soft vignette | look: vignette | degree: slight"

airy:
  also: [airier, bright and airy, light and airy]
  steps:
    - "brightness | raise the exposure | direction: up"
    - "brightness | open the shadows | control: shadows | direction: up | degree: slight"
    - "saturation | soften the colors | direction: down | degree: slight"

product shot:
  also: [product photo, packshot, pack shot, catalog photo, catalogue photo, e-commerce photo]
  steps:
    - "sharpen | sharpen the details | degree: slight"
    - "replace_background | stage it as a product shot on white | target: background | color: white"

dramatic:
  also: [drama, epic, intense, bold, bolder]
  steps:
    - "contrast | deepen the contrast | direction: up"
    - "brightness | hold back the highlights | control: highlights | direction: down | degree: slight"
    - "lighting | darken the corners | look: vignette"

moody:
  also: [moodier, brooding, melancholic, melancholy, somber, sombre, sad, sadder, gloomy, gloomier]
  steps:
    - "brightness | lower the exposure | direction: down | degree: slight"
    - "saturation | mute the colors | direction: down"
    - "color_tone | cool the light | control: temperature | direction: down | degree: slight"
    - "lighting | add a soft vignette | look: vignette | degree: slight"

cheerful:
  also: [joyful, upbeat, playful, lively, livelier, energetic, summery, sunnier, sunnier day]
  steps:
    - "brightness | open the shadows | control: shadows | direction: up"
    - "saturation | liven the colors | control: vibrance | direction: up"
    - "color_tone | warm the light | control: temperature | direction: up | degree: slight"

calm:
  also: [calmer, serene, peaceful, tranquil, soothing, relaxing, understated]
  steps:
    - "contrast | ease the contrast | direction: down | degree: slight"
    - "saturation | mute the colors | direction: down | degree: slight"
    - "color_tone | cool the light | control: temperature | direction: down | degree: slight"

romantic:
  also: [tender, bridal]
  steps:
    - "brightness | raise the exposure | direction: up | degree: slight"
    - "color_tone | warm the light | control: temperature | direction: up | degree: slight"
    - "style | add a soft glow | look: soft glow"

eerie:
  also: [eerier, spooky, spookier, creepy, creepier, ominous, sinister, mysterious, haunting]
  steps:
    - "brightness | lower the exposure | direction: down"
    - "saturation | drain the colors | direction: down | degree: strong"
    - "color_tone | cool the light | control: temperature | direction: down"
    - "lighting | darken the corners | look: vignette"

appetizing:
  also: [appetising, tasty, tastier, delicious, mouthwatering, mouth-watering, juicy, juicier]
  steps:
    - "brightness | raise the exposure | direction: up"
    - "saturation | liven the colors | control: vibrance | direction: up"
    - "sharpen | sharpen the details | degree: slight"

editorial:
  also: [magazine, magazine-like, glossy magazine, elegant, sophisticated, luxurious]
  steps:
    - "contrast | deepen the contrast | direction: up | degree: slight"
    - "saturation | mute the colors | direction: down | degree: slight"
    - "lighting | add a soft vignette | look: vignette | degree: slight"
