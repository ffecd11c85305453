# What a patch of a picture might show, besides the detector's classes. A phrase is found where it
# beats all of these. After a change, run scripts/fit_grounding.py.
#
# An entry is `names: labels`. Its first name and its labels are shown to SigLIP, and all of them count
# for any of its names.

stuff:  # has no instances: all of it is meant
  sky, heaven: blue sky, overcast sky, night sky, sunset sky, clouds
  clouds:
  water, sea, ocean, lake, river, pond, pool, stream: sea, lake, river, waves, puddle, swimming pool
  waves, surf:
  grass, lawn, meadow, turf: lawn, grassy field, dry grass
  field, pasture: grassy field, dry grass, grass, lawn, crops
  trees, forest, woods: forest, foliage, tree trunk, branches, palm tree
  foliage, leaves, greenery, vegetation: trees, bush, forest, leaves
  bush, hedge, shrub:
  flowers, blossom: bouquet
  sand, beach, desert: beach
  snow: snowy slope
  ice:
  dirt, soil, mud: gravel
  road, street, asphalt, highway, driveway, concrete, tarmac: asphalt, crosswalk
  sidewalk, pavement, path: footpath
  ground: dirt, gravel, sand, grass, lawn, dry grass, asphalt, road, sidewalk, snow, floor
  floor, flooring: wooden floor, tiled floor, carpet
  wall: blank wall, brick wall, tiled wall, wallpaper
  ceiling:
  countertop, counter, worktop:
  desk:
  mountains, hill, cliff: hills, cliff
  rocks, stone, boulder:
  fence, railing: railing
  curtains, drape:
  fire, flame:
  smoke:
  fog, mist:

parts:  # of a person or an animal
  hair, hairstyle, haircut: blond hair, dark hair, ponytail
  face: eyes, nose, mouth, forehead, cheek, beard, teeth
  head: face, hair, blond hair, dark hair, eyes, nose, mouth, forehead, cheek, beard, ear
  skin: face, nose, forehead, cheek, ear, neck, arm, hand, bare legs
  eyes:
  nose:
  mouth, lip, smile: teeth
  teeth:
  ear:
  beard, mustache, moustache:
  neck:
  arm:
  hand, finger:
  legs: bare legs, pants, jeans
  feet: shoes
  tail:
  paw:
  wing:
  shirt, t shirt, tshirt, tee, top, blouse, jersey, polo: t-shirt, blouse, jersey, sleeve, sweater
  sweater, jumper, hoodie, sweatshirt, cardigan: hoodie, sleeve
  jacket, coat, blazer: coat, suit, sleeve
  suit, tuxedo: jacket, sleeve, pants
  dress, gown: skirt
  skirt:
  pants, trousers, jeans, leggings: jeans, shorts
  shorts:
  shoes, sneaker, boot, sandal, footwear: boots
  hat, cap, beanie: cap
  helmet:
  glasses, eyeglasses, spectacle, sunglasses, goggles: sunglasses
  scarf:
  gloves:
  clothes, clothing, outfit, uniform, attire: >-
    shirt, t-shirt, blouse, jersey, sleeve, sweater, hoodie, jacket, coat, suit, dress, skirt,
    pants, jeans, shorts

things:
  building, house, home: house, facade, roof, skyscraper
  tower:
  bridge:
  window: window blinds
  door:
  roof:
  stairs, staircase, step:
  pole, post:
  street lamp, streetlight, street light, lamppost, lamp post:
  power lines, wire, cable: cables
  sign, signboard: billboard
  text, writing, lettering, word:
  logo:
  flag:
  statue, sculpture:
  wheel, tire, tyre:
  license plate, number plate:
  railway tracks, track, rail:
  lamp, lampshade: ceiling light
  candle:
  mirror:
  painting, picture frame, poster, artwork: picture frame, poster
  cabinet, cupboard, cabinetry: drawers, wardrobe
  shelf, bookshelf, bookcase:
  rug, carpet, mat: carpet
  pillow, cushion:
  blanket, duvet, bedspread, quilt: bed sheets
  towel:
  tablecloth:
  bathtub, tub:
  faucet, tap:
  fireplace:
  trash can, bin, garbage can:
  box:
  basket:
  plate, dish, saucer:
  pan, pot:
  jar:
  tray:
  napkin:
  paper:
  screen, display:
  camera:
  watch, wristwatch:
  necklace:
  toy:
  balloon:
  guitar:
  coffee:
  drink, beverage:
  bread:
  meat:
  salad:
  vegetables:
  pasta, noodle:
  dessert:
  sun:
  moon:

# The stuff head's classes, and the entries that each counts for.
surfaces:
  sky: sky
  water: water
  grass: grass, field, ground
  trees: trees, foliage
  snow: snow, ground
  dirt: sand, dirt, ground
  road: road, ground
  rocks: mountains, rocks
  building: building
  wall: wall
  floor: floor, ground
  ceiling: ceiling
  cabinet: cabinet
  countertop: countertop, desk

# Shown to SigLIP only so that patches of them are not taken for something else.
others: >-
  man, woman, child, crowd, fur, shadow, darkness, blurry background, plain background, metal,
  plastic, wood, fabric, machine, sports field, tennis court, stadium, kitchen, bathroom, room, city,
  animal, food, fish, insect
