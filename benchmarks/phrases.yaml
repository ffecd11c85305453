# Phrases for `grounding.py`, with the box of each thing that is meant: left, top, right and bottom,
# in percent. A phrase with no box is absent. Model-labelled, by eye.
tuning:
  subjects/0891.jpg:
    little red tab on the side: [[13, 35, 20, 44]]
    pouch: [[18, 16, 84, 77]]
    zip: [[18, 16, 83, 23]]
    button: []
  subjects/0958.jpg:
    case: [[18, 19, 86, 80]]
    pink cloth: [[21, 51, 60, 68]]
    logo: [[54, 46, 61, 53]]
    wallet: []
  subjects/0987.jpg:
    hp logo: [[42, 30, 47, 35]]
    printer: [[8, 7, 90, 92]]
    display: [[75, 35, 87, 40]]
    cable: [[45, 49, 72, 59]]
    buttons: [[74, 40, 87, 59]]
    stapler: []
  subjects/1273.jpg:
    lipstick: [[50, 34, 66, 86]]
    cap: [[24, 59, 40, 85]]
    clutter on the left: [[0, 42, 25, 74]]
    mirror: []
  contests/042/source.jpg:
    upholstery: [[16, 19, 93, 76]]
    controller lying on the seat: [[45, 41, 52, 46]]
    driveway: [[0, 25, 100, 100]]
    curb: [[0, 5, 100, 15]]
    ladder: []
  regions/000000139270.jpg:
    pickles: [[34, 25, 63, 46]]
    plate: [[9, 21, 100, 98]]
    ramekin: [[63, 16, 97, 55]]
    apple sauce: [[66, 20, 93, 40]]
    napkin: []
  subjects/1320.jpg:
    carpet: [[0, 69, 100, 100]]
    churn: [[26, 10, 75, 87]]
    lid: [[35, 10, 63, 22]]
    radiator: []
  subjects/1393.jpg:
    number plate: [[7, 62, 16, 67]]
    jerry can: [[48, 69, 58, 84]]
    canvas roof: [[59, 24, 88, 45]]
    grille: [[15, 49, 29, 61]]
    windscreen: [[32, 26, 57, 39]]
    headlights: [[11, 50, 15, 57], [29, 51, 33, 57]]
    tent: []
  contests/021/source.jpg:
    white tray: [[0, 65, 41, 87]]
    brick wall: [[81, 0, 100, 55]]
    pasta: [[49, 55, 70, 65]]
    candle: []
  people/0191.jpg:
    belt: [[31, 45, 56, 48]]
    bin: []
  subjects/0881.jpg:
    sticker: [[37, 35, 46, 44]]
    counter: [[0, 0, 100, 100]]
    sticker on the top apple: [[37, 35, 46, 44]]
    price tag: []
  subjects/1364.jpg:
    big cone on the right: [[87, 57, 94, 73]]
    traffic cones: [[87, 57, 94, 73], [97, 69, 100, 74], [98, 91, 100, 100], [74, 52, 77, 56], [80, 52, 83, 56], [10, 49, 13, 52]]
    grille: [[31, 58, 50, 65]]
    flag: []
  subjects/1161.jpg:
    painting on the right: [[77, 13, 99, 36]]
    violin: [[43, 36, 100, 64]]
    piano stool: [[76, 70, 100, 98]]
    microphone: []
  people/0090.jpg:
    clutch: [[32, 53, 39, 67]]
    fountain: []
  contests/009/source.jpg:
    poles in the bottom right corner: [[78, 82, 96, 94]]
    windsock: []
  people/0185.jpg:
    turquoise clutch: [[60, 48, 84, 68]]
    red pipe thing on the wall at left: [[20, 44, 31, 48]]
    print on the t-shirt: [[40, 22, 55, 33]]
    tan bag: [[71, 30, 87, 41]]
    bollard: []
  regions/000000262148.jpg:
    floodlight: [[41, 9, 47, 14]]
    picnic table: [[23, 70, 74, 98]]
    ramp: []
  contests/040/source.jpg:
    air conditioner: [[86, 0, 100, 14]]
    socket under the air conditioner: [[94, 18, 97, 25]]
    carpet: [[0, 60, 98, 100]]
    lamp: [[33, 16, 43, 41]]
    nightstand: [[34, 40, 49, 47]]
    headboards: [[0, 25, 28, 38], [44, 24, 63, 36]]
    fan: []
  contests/054/source.jpg:
    bedding: [[11, 60, 56, 99], [61, 60, 100, 99]]
    blue headboards: [[39, 48, 55, 60], [63, 48, 80, 60]]
    curtains: [[0, 0, 27, 75]]
    pendant lights: [[32, 40, 37, 49], [83, 40, 88, 49]]
    side table: [[0, 65, 15, 89]]
    fireplace: []
  subjects/1194.jpg:
    painting: [[43, 6, 59, 29]]
    rug: [[7, 82, 57, 100]]
    cushion: [[61, 46, 74, 59]]
    coffee table: [[49, 69, 100, 100]]
    door on the right: [[71, 6, 85, 64]]
    lamp: []
  regions/000000453634.jpg:
    shower tray: [[0, 21, 38, 47]]
    pipe: [[54, 24, 72, 64]]
    tap: [[86, 89, 100, 98]]
    bath mat: [[0, 64, 13, 100]]
    hair dryer: []
  subjects/1011.jpg:
    family photo above the piano: [[54, 0, 68, 13]]
    carpet: [[0, 59, 100, 100]]
    floor lamp: [[1, 8, 21, 64]]
    piano: [[16, 15, 88, 87]]
    bookcase: [[81, 61, 100, 99]]
    window: []
  subjects/1058.jpg:
    hearth: [[11, 53, 77, 95]]
    skirting: [[16, 34, 100, 57]]
    floorboards: [[0, 39, 100, 100]]
    logs: []
  subjects/1345.jpg:
    floorboards: [[0, 78, 100, 100]]
    window: [[0, 0, 97, 25]]
    toilet lid: [[33, 28, 66, 54]]
    toilet seat: [[31, 56, 70, 73]]
    towel: []
  regions/000000056344.jpg:
    screens: [[0, 36, 42, 60], [45, 37, 92, 64]]
    tablet: [[69, 65, 86, 87]]
    desk: [[6, 63, 89, 98]]
    printer: []
  regions/000000520199.jpg:
    window: [[0, 0, 49, 28]]
    carpet: [[0, 52, 100, 100]]
    lettering on the black t-shirt: [[73, 40, 81, 44]]
    whiteboard: []
  regions/000000491008.jpg:
    mural: [[0, 0, 100, 77]]
    framed picture on the right: [[86, 40, 96, 58]]
    apron: [[35, 56, 49, 100]]
    chandelier: [[3, 0, 21, 12]]
    guitar: []
  contests/023/source.jpg:
    rucksack: [[65, 66, 70, 78]]
    bush on the right: [[91, 52, 100, 67]]
    scarecrow: []
  contests/078/source.jpg:
    pagoda: [[41, 1, 74, 87]]
    steps: [[17, 91, 55, 98]]
    hill: [[0, 54, 100, 89]]
    statue: []
  contests/103/source.jpg:
    blue sign: [[40, 40, 46, 46]]
    zebra crossing: [[0, 73, 100, 90]]
    street lamps: [[7, 4, 15, 54], [78, 4, 86, 61]]
    bin: []
  subjects/0903.jpg:
    moat: [[7, 67, 100, 91]]
    castle: [[9, 13, 84, 73]]
    tower on the right: [[64, 13, 84, 73]]
    drawbridge: []
  subjects/0862.jpg:
    leaning tree trunk on the left: [[3, 0, 23, 100]]
    roof: [[34, 13, 69, 34]]
    house: [[16, 13, 86, 77]]
    snowman: []
  subjects/1159.jpg:
    spare wheel: [[25, 39, 35, 53]]
    4x4: [[16, 31, 46, 64]]
    number plate: [[18, 46, 24, 51]]
    fence: []
  regions/000000032773.jpg:
    hills in the distance: [[29, 27, 75, 36]]
    shelter roof: [[0, 65, 39, 91]]
    railway tracks: [[31, 39, 73, 100]]
    platform on the right: [[60, 66, 100, 100]]
    windmill: []
  contests/079/source.jpg:
    engine: [[37, 20, 89, 72]]
    containers: [[0, 35, 25, 52]]
    gravel: [[0, 56, 100, 100]]
    tunnel: []
  contests/053/source.jpg:
    windscreen: [[52, 33, 82, 55]]
    yellow bumper: [[51, 69, 82, 78]]
    tractor: []
  contests/045/source.jpg:
    board: [[0, 43, 93, 80]]
    tiles: [[0, 0, 100, 38]]
    kettle: []
  contests/118/source.jpg:
    red and white barriers on the right: [[83, 61, 100, 71]]
    number plate: [[71, 79, 76, 82]]
    manhole cover: [[8, 86, 19, 89]]
    flag on the left: []
  subjects/1088.jpg:
    banners: [[0, 26, 20, 38], [26, 26, 51, 38], [57, 26, 84, 37], [89, 25, 100, 37]]
    traffic cone: []
  subjects/0825.jpg:
    scrap of something white in the top left corner: [[3, 0, 18, 28]]
    plate: [[9, 0, 97, 100]]
    napkin: []
  contests/003/source.jpg:
    both license plates: [[30, 64, 36, 69], [61, 52, 68, 57]]
    manhole cover: [[63, 74, 78, 78]]
    traffic cone on the right: []
  contests/131/source.jpg:
    two stray cubes at the top right: [[59, 11, 70, 22]]
    chopping board: [[0, 0, 100, 100]]
    peeler: []
  subjects/0929.jpg:
    lettering on the ball: [[40, 62, 44, 71]]
    tee: [[32, 78, 38, 86]]
    flag: []
  regions/000000113488.jpg:
    ticket machine: []
  subjects/1295.jpg:
    socket down by the skirting board: [[82, 86, 86, 95]]
    filing cabinets: [[12, 12, 49, 96], [48, 0, 88, 95]]
    radiator: []
  subjects/1134.jpg:
    kids' alphabet poster on the wall: [[79, 8, 100, 39]]
    light switch on the wall: [[80, 0, 86, 12]]
    placemat: []
  contests/047/source.jpg:
    paper tray on the left: [[0, 62, 15, 93]]
  regions/000000450561.jpg:
    pen lying on the recipe: [[14, 52, 36, 70]]
    tea towel: [[76, 1, 100, 44]]
    whisk: []
  subjects/0935.jpg:
    diner's pink roof: [[4, 39, 72, 53]]
    sandwich board: [[52, 62, 60, 72]]
    mailbox: []
  subjects/0525.jpg:
    fly: [[33, 42, 46, 58]]
    snail: []
  subjects/1033.jpg:
    dead leaf in front of the turtle's nose: [[72, 46, 92, 61]]
    shell: [[0, 22, 53, 62]]
    seaweed: []
  subjects/1191.jpg:
    white design on the bowl: [[15, 49, 88, 80]]
    doorknob: [[73, 18, 78, 25]]
  subjects/1081.jpg:
    sock: [[21, 0, 80, 100]]
    screen: [[36, 12, 75, 50]]
    earbuds: []
  contests/089/source.jpg:
    flowers: [[6, 28, 26, 39]]
    lighthouse in the distance: []
  contests/100/source.jpg:
    log: [[67, 43, 88, 59]]
    fence: []
  subjects/1304.jpg:
    three little fabric flowers: [[40, 72, 61, 94], [64, 59, 80, 78], [77, 74, 94, 94]]
    zip pull: [[9, 9, 19, 18]]
  subjects/1308.jpg:
    msa logo: [[74, 80, 84, 91]]
    yellow stickers: [[8, 45, 43, 89], [35, 24, 90, 56]]
    black clip: [[47, 75, 57, 85]]
  subjects/1189.jpg:
    other cart in the distance: [[24, 15, 30, 22]]
    signpost: []
  contests/096/source.jpg:
    label card: [[63, 84, 85, 92]]
    rope: []
  subjects/1052.jpg:
    dark bit of furniture in the bottom right corner: [[93, 88, 100, 100]]
    rug: [[0, 52, 100, 100]]
    toy in the bottom left corner: []
  contests/127/source.jpg:
    price tags hanging off the rocking chair: [[49, 30, 54, 39], [72, 33, 78, 47]]
    two signs on the wall: [[56, 0, 72, 12], [55, 13, 71, 24]]
    walking stick: []
  contests/110/source.jpg:
    street name sign: [[41, 31, 53, 35]]
    yellow pole: [[58, 60, 63, 87]]
    small utility post on the grass: [[72, 75, 74, 85]]
    wheelie bin: []
  subjects/1280.jpg:
    red w logo on the racket strings: [[39, 38, 45, 48]]
    wristwatch: [[59, 43, 63, 48]]
  regions/000000084284.jpg:
    logo on the laptop lid: [[31, 56, 35, 58]]
    desk lamp: [[48, 15, 92, 79]]
    maps: [[0, 0, 27, 42], [31, 6, 66, 43]]
    printer: []
  subjects/1365.jpg:
    small white labels on the gallery walls: [[75, 16, 78, 25], [30, 21, 32, 24], [84, 21, 86, 25]]
    fire extinguisher: []
  subjects/0856.jpg:
    little dark bird to the right of the elephant: [[78, 57, 80, 60]]
    jeep on the left: []
  people/0184.jpg:
    roadworks sign: [[0, 36, 30, 58]]
    drain cover: [[70, 83, 100, 100]]
  subjects/1101.jpg:
    license plates: [[65, 30, 70, 33], [0, 29, 2, 32]]
    sticker on the scooter: [[39, 52, 45, 59]]
  regions/000000507904.jpg:
    plastic jug on top of the cistern: [[53, 38, 63, 49]]
    toilet brush: [[72, 61, 78, 77]]
    toilet roll: [[18, 38, 26, 44]]
    mirror: []
  regions/000000557172.jpg:
    tray of toiletries: [[71, 63, 81, 72]]
    little soap dish on the counter: [[57, 72, 64, 76]]
    socket on the right: [[82, 56, 86, 62]]
    bathrobe: []
  regions/000000403353.jpg:
    fan on the nightstand: [[80, 48, 94, 78]]
    lamp: [[51, 0, 85, 100]]
    slippers: []
  regions/000000125952.jpg:
    luggage tag on the front of the case: [[43, 66, 56, 74]]
    green jacket: [[17, 39, 81, 60]]
    white label sticking out on the right: [[77, 49, 87, 55]]
  subjects/1112.jpg:
    beer logo on my hat: [[32, 20, 43, 29]]
    blanket on the sofa: [[66, 72, 86, 88]]
  subjects/0844.jpg:
    label: [[37, 49, 56, 80]]
    light switch: [[32, 0, 49, 15]]
    soap dish: []
reported:
  regions/000000163840.jpg:
    palm trees: [[0, 0, 31, 52]]
    yellow cloth: [[42, 51, 68, 61]]
    stick: [[40, 56, 42, 80]]
    tent: []
  regions/000000555009.jpg:
    headphones: [[47, 66, 76, 92]]
    burrito: [[20, 72, 36, 90]]
    can: [[76, 42, 85, 63]]
    desk lamp: []
  regions/000000525891.jpg:
    red flowers: [[17, 18, 74, 78]]
    hedge on the right: [[64, 52, 100, 100]]
    signpost: [[13, 68, 17, 100]]
    mailbox: []
  regions/000000322517.jpg:
    steak: [[53, 58, 73, 73]]
    plate in front: [[42, 56, 76, 84]]
    saucer: [[66, 50, 79, 57]]
    candles: [[22, 50, 35, 68], [21, 67, 31, 84]]
    menu: []
  regions/000000397133.jpg:
    ceiling lamp: [[78, 0, 84, 10]]
    tea towel: [[56, 46, 62, 69]]
    bucket under the table: [[35, 80, 47, 98]]
    apron: [[63, 42, 74, 76]]
    radio: []
  regions/000000547336.jpg:
    notebook: [[19, 35, 42, 63]]
    manhole cover: [[17, 13, 38, 37]]
    pink wallet: [[69, 88, 78, 98]]
    pram: []
  regions/000000417802.jpg:
    toy penguin: [[6, 0, 15, 15]]
    mouse pad: [[12, 63, 39, 84]]
    tag on the cat: [[59, 40, 64, 48]]
    yellow toy: [[77, 48, 97, 64]]
    screen: [[8, 17, 43, 47]]
    headphones: []
  regions/000000294912.jpg:
    home plate: [[59, 87, 90, 92]]
    bleachers: [[48, 13, 100, 35]]
    fence: [[0, 0, 100, 42]]
    scoreboard: []
  regions/000000436738.jpg:
    yellow sign: [[0, 49, 12, 58]]
    telegraph pole: [[20, 9, 27, 82]]
    brick building: [[0, 48, 54, 80]]
    chimney: [[26, 43, 30, 51]]
    traffic cone: []
  regions/000000357888.jpg:
    orange painting: [[16, 25, 49, 37]]
    wine rack: [[23, 74, 46, 100]]
    flowers: [[21, 34, 39, 64]]
    cardboard box: [[42, 91, 80, 100]]
    wristwatch: [[83, 88, 87, 92]]
    cupboard on the right: [[79, 17, 100, 64]]
    radiator: []
  regions/000000330993.jpg:
    lamp post: [[63, 0, 72, 69]]
    wing mirror: [[74, 19, 85, 38]]
    cobblestones: [[0, 68, 87, 100]]
    graffiti: []
  regions/000000204805.jpg:
    chimney: [[57, 17, 63, 36]]
    wheels: [[25, 74, 42, 99], [75, 63, 89, 92]]
    house: [[51, 2, 100, 59]]
    anchor: []
  regions/000000253452.jpg:
    onion rings: [[50, 8, 97, 42]]
    vegetables: [[20, 33, 51, 53]]
    coffee: [[75, 40, 98, 59]]
    straw: []
