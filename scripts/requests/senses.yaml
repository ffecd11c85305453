# Model-written phrases of each sense, separated by commas.
thing: >
  dog, puppy, kitten, lion, robot, dragon, astronaut, teddy bear, sports car, tree, house, building, lamp, flower, rose,
  hat, dress, jacket, shoes, glasses, beard, hands, teeth, lips, fur, wings, wheels, roof, door, window, wall, floor,
  ceiling, curtains, sofa, pillow, cake, pizza, coffee, wine, apple, grapes, clouds, moon, sun, stars, leaves, rocks,
  bride, groom, baby, child, lady, gentleman, couple, crowd, figure, statue, sign, logo, screen, clothes, suit, tie,
  bridge, tower, fence, boat, flag, candle, balloon, guitar, sword, feathers, petals, eyebrows, nose, arm, nails,
  pants, skirt, shorts, socks, sweater, coat, hoodie, uniform, helmet, gloves, carpet, rug, blanket, cabinets, tiles,
  animal, object, vehicle, food, faces, buildings, trees, flowers, plants, insect, butterfly, fish, trim, frame, text,
  woman, man, boy, girl, a woman, a man, a painting, a mirror, a clock, wooden table, marble statue, glass vase
scenery: >
  beach, forest, desert, mountains, city skyline, outer space, jungle, snowy landscape, meadow, ocean, lake, garden,
  office, kitchen, library, stadium, countryside, night city, tropical island, farm, studio, park, street, underwater reef,
  grassy hills, a field of flowers, a cozy living room, a bustling market, water, grass, sea, ground, field, road, river,
  sunset, snow, rain, storm, weather, outdoors, room, sand, paris, a cloudy sky, volcano, classroom, sunshine, fire
quality: >
  wooden, metallic, rusty, shiny, glossy, matte, furry, fluffy, striped, polka dotted, plaid, camouflage, transparent,
  glowing, sparkling, stormy, cloudy, sunny, rainy, foggy, wet, dry, dirty, clean, broken, burnt, frozen, melted, ripe,
  old, young, older, younger, happy, sad, angry, scary, cute, evil, surprised, sleepy, fat, thin, muscular, bald, curly,
  long, short, tall, taller, open, closed, empty, full, round, smooth, rough, smiling, laughing, crying, sitting,
  standing up, lying down, running, jumping, flying, sleeping, dancing, waving, looking at the camera, facing left,
  made of glass, covered in snow, on fire, in bloom, upside down, leather, marble, stainless steel, velvet, knitted,
  rainbow colored, blonde, iridescent, neon, electric, fiery, icy, snowy, spooky, dramatic, modern, futuristic, elegant,
  realistic, magical, abandoned, festive, tanned, wrinkled, hairy, spiky, wavy, dead, alive, healthy, haunted, ominous,
  wear, hold, eat, jump, smile, grow, bloom, explode, float, sing, burn, flash, blink, wave, drive, throw, catch, roar,
  a smoother texture, a rough surface, showing a painting, floral pattern, with stripes, half eaten, sliced, fancy,
  dangerous, friendly, angrier, happier, scarier, thicker, longer, heavier, stronger, cheerful, mysterious, shinier
tone: >
  bright, brighter, brightness, brightening, lighten, lightened, lightening, lighter, light, lights, lighting, luminous,
  radiance, brilliance, illumination, illuminated, exposure, overexposure, underexposure, gamma, ev, midtones, whiter,
  whiteness, blackness, blacker, dark, darker, darken, darkening, darkness, darks, dim, dimness, murky, shadowy, dingy,
  gloomy, visible, visibility, contrast, punch, dynamic, range, tonal, tone, tones, curve, histogram, depth, stark,
  harsh, harshness, flat, flatten, flatness, milky, washed, saturation, saturated, resaturate, desaturation, vivid, vibrant,
  vibrance, intense, intensity, rich, richness, enrich, bold, bolder, deep, deepen, deeper, lively, livelier, liven,
  chroma, color, colors, coloring, coloration, hue, hues, pigment, garish, gaudy, pale, paler, drab, pastel, subdued, fade,
  faded, grayness, grayer, dull, bland, lifeless, warm, warmer, warming, warmth, toasty, cool, cooler, cooling, chillier,
  temperature, undertones, palette, pallet, rgb, sharp, sharpen, sharpened, sharpness, crisp, crispen, clear, clarify,
  clarity, defined, definition, distinct, focus, refocus, detail, details, hd, unsharp, fuzzy, fuzziness, soft, soften,
  softer, blur, blurred, blurry, noise, grain, speckles, artifacts, jpeg, compression, level, levels, notch, notches,
  shade, shades, step, stops, filter, layer, adjustment, enhancement, enhanced, quality, correction, a darker shade,
  a lighter tone, more vivid, less intense
