"""Everyday words for the detector's classes."""

from typing import NamedTuple

# class: "other words for the same | narrower words", both separated by commas
_CLASSES = {
    "person": "human, individual, figure, someone, somebody, adult | man, woman, boy, girl, child, "
    "kid, baby, toddler, infant, teenager, teen, guy, lady, gentleman, male, female, mother, mom, "
    "father, dad, son, daughter, wife, husband, bride, groom, player, skier, snowboarder, surfer, "
    "skater, skateboarder, rider, cyclist, biker, runner, dancer, singer, chef, worker, soldier, "
    "officer, policeman, astronaut, tourist, pedestrian, bystander, spectator, passerby, batter, "
    "catcher, pitcher, umpire, athlete, student, driver, model, photographer, friend, businessman, "
    "hiker, walker, jogger, swimmer, climber, onlooker, stranger, photobomber, passenger, guest, "
    "visitor, customer, shopper, waiter, waitress, colleague, sister, brother, grandma, grandpa",
    "bicycle": "bike, cycle, pushbike, mountain bike |",
    "car": "automobile, auto | taxi, cab, sedan, suv, jeep, hatchback, convertible, van, minivan",
    "motorcycle": "motorbike, motor bike, bike, dirt bike | scooter, moped",
    "airplane": "plane, aeroplane, aircraft, airliner, jet | biplane",
    "bus": "| coach, minibus",
    "train": "locomotive | tram, streetcar",
    "truck": "lorry | pickup, van, fire engine, ambulance",
    "boat": "ship, vessel | sailboat, yacht, canoe, kayak, ferry, speedboat, rowboat, raft",
    "traffic light": "stoplight, traffic signal |",
    "fire hydrant": "hydrant |",
    "stop sign": "|",
    "parking meter": "|",
    "bench": "|",
    "bird": "| duck, goose, swan, pigeon, seagull, gull, parrot, owl, eagle, hawk, crow, sparrow, "
    "chicken, hen, rooster, penguin, flamingo, heron, pelican, peacock, hummingbird, ostrich",
    "cat": "kitten, kitty, feline | tabby",
    "dog": "puppy, pup, doggy, doggie, hound | poodle, labrador, retriever, terrier, bulldog, pug, "
    "husky, beagle, corgi, collie, dachshund, chihuahua",
    "horse": "pony, foal, stallion, mare | donkey",
    "sheep": "lamb, ram, ewe | goat",
    "cow": "cattle, bull, calf, ox | buffalo, bison, yak",
    "elephant": "|",
    "bear": "grizzly | panda",
    "zebra": "|",
    "giraffe": "|",
    "backpack": "rucksack, knapsack, bag |",
    "umbrella": "parasol |",
    "handbag": "purse, bag, tote |",
    "tie": "necktie, bowtie |",
    "suitcase": "luggage, baggage, bag | briefcase",
    "frisbee": "|",
    "skis": "ski |",
    "snowboard": "|",
    "sports ball": "ball | football, baseball, basketball, volleyball",
    "kite": "|",
    "baseball bat": "bat |",
    "baseball glove": "mitt |",
    "skateboard": "|",
    "surfboard": "surf board |",
    "tennis racket": "racket, racquet |",
    "bottle": "| flask",
    "wine glass": "wineglass, goblet, glass |",
    "cup": "mug, teacup, tumbler, glass |",
    "fork": "|",
    "knife": "|",
    "spoon": "teaspoon |",
    "bowl": "|",
    "banana": "|",
    "apple": "|",
    "sandwich": "| burger, hamburger, cheeseburger",
    "orange": "| tangerine, mandarin",
    "broccoli": "|",
    "carrot": "|",
    "hot dog": "hotdog |",
    "pizza": "|",
    "donut": "doughnut |",
    "cake": "| cupcake, cheesecake",
    "chair": "seat | armchair, stool, recliner",
    "couch": "sofa, settee, loveseat |",
    "potted plant": "houseplant, house plant, pot plant, plant |",
    "bed": "|",
    "dining table": "table, tabletop |",
    "toilet": "|",
    "tv": "television, tv set, television set, telly, monitor, tv screen |",
    "laptop": "laptop computer, computer, macbook |",
    "mouse": "|",
    "remote": "remote control, controller |",
    "keyboard": "|",
    "cell phone": "phone, cellphone, smartphone, mobile, iphone |",
    "microwave": "microwave oven |",
    "oven": "stove, cooker |",
    "toaster": "|",
    "sink": "basin, washbasin |",
    "refrigerator": "fridge | freezer",
    "book": "|",
    "clock": "|",
    "vase": "|",
    "scissors": "|",
    "teddy bear": "teddy, stuffed animal, stuffed bear, plush toy, soft toy, plushie |",
    "hair drier": "hair dryer, hairdryer, blow dryer |",
    "toothbrush": "|",
}

FAMILIES = {
    "animal": (
        "bird", "cat", "dog", "horse", "sheep", "cow", "elephant", "bear", "zebra", "giraffe",
    ),
    "pet": ("cat", "dog"),
    "vehicle": ("bicycle", "car", "motorcycle", "airplane", "bus", "train", "truck", "boat"),
    "furniture": ("bench", "chair", "couch", "bed", "dining table"),
    "fruit": ("banana", "apple", "orange"),
    "food": (
        "banana", "apple", "sandwich", "orange", "broccoli", "carrot", "hot dog", "pizza", "donut",
        "cake",
    ),
    "cutlery": ("fork", "knife", "spoon"),
}  # fmt: skip

CLASSES = tuple(_CLASSES)
LIVING = ("person", *FAMILIES["animal"])
YOUNG = ("foal", "calf", "lamb", "puppy", "pup", "kitten")  # the detector takes them for adults


class Name(NamedTuple):
    """What a noun is to the detector."""

    noun: str
    classes: tuple[str, ...]
    narrower: bool  # the detector cannot tell it from the others of its class: "taxi", "woman"


def name_of(noun: str) -> Name | None:
    """For the longest ending of a singular noun phrase that is known: "hot dog", "big dog"."""
    words = noun.split()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next((_NAMES[ending] for ending in endings if ending in _NAMES), None)


def is_person(noun: str) -> bool:
    name = name_of(noun)
    return name is not None and name.classes == ("person",)


def _index() -> dict[str, Name]:
    names = {family: Name(family, members, False) for family, members in FAMILIES.items()}
    for label, words in _CLASSES.items():
        same, narrower = words.split("|")
        for listed, is_narrower in ((f"{label},{same}", False), (narrower, True)):
            for noun in filter(None, map(str.strip, listed.split(","))):
                earlier = names[noun].classes if noun in names else ()
                names[noun] = Name(noun, (*earlier, label), is_narrower)
    return names


_NAMES = _index()
