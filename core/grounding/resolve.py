"""From one mention to the instances that it means."""

from dataclasses import replace

from ..errors import ModelUnavailable
from ..imaging.palette import parse_color
from ..values.phrase import Mention, Relation
from . import attributes, masks, open_vocabulary, place
from .concepts import Concept, concept_of
from .detect import detected, outline
from .detected_subject import detected_subjects
from .features import ImageFeatures
from .grounding_dino import dino_boxes, dino_in_use
from .heatmap import NounClassifier
from .instances import BY_LOOK, Instance
from .names import CLASSES, FAMILIES, LIVING, YOUNG, Name, is_person, name_of
from .person_parts import PARTS, part_named, person_part
from .proposals import Proposer
from .sky import matted_sky
from .subject import subjects
from .thin import is_thin, thin_things
from .written import WRITING, watermarks, written

MAX_OWNERS, MAX_PEOPLE = 4, 12  # each takes a pass of SigLIP, or two of DINOv2
CLOSE_PORTRAIT = 0.3  # the detector is less sure of a face that fills the frame
IN_FRONT = (*LIVING, *FAMILIES["vehicle"])  # the things whose size tells their distance
PLAIN_SURFACES = ("grass", "snow", "ceiling")  # the stuff head seldom overlooks these
BODIES = ("man", "woman", "child", "crowd", "animal", "fur", *LIVING)
MARKINGS = ("logo", "emblem", "badge", "label", "tag", "sticker", "print", "stamp", "design")
ON_THE_SUBJECT = Relation("on the subject", Mention("subject", role="subject"), is_worn=True)
STRANGERS = ("passerby", "bystander", "stranger", "tourist", "pedestrian", "spectator")
FACES = ("front", "back", "side", "lid")
LIKELY_LOOK = 0.4  # a less likely mask is no holder to search on, and yields to OCR
COATS = ("fur", "plumage")


def resolve(features: ImageFeatures, wanted: Mention) -> list[Instance]:
    """Empty when there is none in the picture."""
    if wanted.is_subject:
        is_sided = wanted.order in (("left",), ("right",))
        chosen = place.pick(detected_subjects(features), wanted) if is_sided else []
        return chosen or subjects(features)
    if wanted.name == "watermark" and (marks := watermarks(features)):
        return marks
    if wanted.noun in COATS and not wanted.relation:
        owner = wanted.owner if wanted.owner and not is_person(wanted.owner.name) else None
        return resolve(features, owner or Mention("animal", count=None))
    name, (head, concept) = name_of(wanted.name), concept_of(wanted.name) or ("", None)
    if name and len(name.noun) > len(head):
        return _of_class(features, wanted, name)
    if concept is None:
        head = wanted.noun
        concept = Concept("parts" if head in PARTS else "things", (head,))
    if concept.group == "parts" and wanted.lies_about:
        concept = replace(concept, group="things")
    if concept.labels[0] == "sky":
        return matted_sky(features, open_vocabulary.surface(features, head, concept))
    if concept.group == "parts" and (owners := _sure(_owners(features, wanted, head))):
        return _of_owners(features, owners, wanted, head)
    if wanted.owner and concept.group == "parts":
        if not wanted.owner.order:
            return []
        # "The heads of the people at the bottom" may be all that shows of them.
        wanted = replace(wanted, owner=None, order=wanted.owner.order)
    if is_thin(head) and (lines := thin_things(features, wanted)):
        return lines
    if concept.group == "stuff":
        wanted = replace(wanted, count=None)
    if found := open_vocabulary.surface(features, head, concept):
        is_stuff = concept.group == "stuff"
        return place.pick(found, wanted) if is_stuff else narrowed(features, found, wanted, head)
    proposer = proposer_for(features, wanted)
    if concept.group != "stuff" and (found := _by_dino(features, head, proposer.classifier)):
        return narrowed(features, found, wanted, head)
    is_refuted = concept.group == "parts" or concept.labels[0] in PLAIN_SURFACES
    found = _by_look(proposer, wanted, head, is_refuted)
    if head in MARKINGS and not (_sure(found) or wanted.relation or wanted.owner or wanted.order):
        return resolve(features, replace(wanted, relation=ON_THE_SUBJECT)) or found
    return found


def best_guess(features: ImageFeatures, wanted: Mention) -> list[Instance]:
    """What looks most like it, however little."""
    return open_vocabulary.things(proposer_for(features, wanted), wanted.noun, least=0)


def proposer_for(
    features: ImageFeatures, wanted: Mention, owner: Instance | None = None
) -> Proposer:
    """The noun's own synonyms do not compete with it, nor does the body that it is a part of."""
    head, concept = concept_of(wanted.name) or ("", None)
    name = name_of(wanted.name)
    same = concept.labels if concept else name.classes if name else ()
    is_plain = wanted.noun == (head or (name and not name.narrower and name.noun))
    labels = tuple(dict.fromkeys((wanted.name, *(same if is_plain else ()))))
    ignored = (wanted.noun, *wanted.noun.split()[-1:], *same, *(BODIES if owner else ()))
    holders = [owner] if owner else _holders(features, wanted)
    area = place.area(wanted, holders)
    several = bool(wanted.count != 1 or wanted.rank or (wanted.order and (owner or not area)))
    color = parse_color(wanted.color or "")
    is_on = wanted.relation.is_worn if wanted.relation else True
    is_marking = is_on and wanted.noun.rpartition(" ")[2] in MARKINGS + WRITING
    details = len(wanted.order) + bool(wanted.relation or wanted.owner) + bool(wanted.attributes)
    classifier = NounClassifier(labels, ignored)
    return Proposer(features, classifier, area, color, several, holders, is_marking, details)


def _holders(features: ImageFeatures, wanted: Mention) -> list[Instance]:
    """The things that it is said to be on, of or beside. A wall narrows nothing down."""
    relation = wanted.relation
    mark = relation.landmark if relation and (relation.side or relation.is_worn) else wanted.owner
    if mark and mark.is_subject:
        return subjects(features)
    if mark and mark.owner and mark.noun in FACES:
        mark = mark.owner
    known = mark and concept_of(mark.name)
    if mark is None or mark.role != "thing" or mark.part or (known and known[1].group == "stuff"):
        return []
    hinted = name_of(wanted.noun.rpartition(" ")[0])  # a luggage tag is on luggage
    return _sure(resolve(features, mark)) or (detected(features, hinted.classes) if hinted else [])


def _sure(found: list[Instance]) -> list[Instance]:
    return [one for one in found if one.source != BY_LOOK or one.chance > LIKELY_LOOK]


def _by_look(proposer: Proposer, wanted: Mention, noun: str, is_refuted: bool) -> list[Instance]:
    least = open_vocabulary.OVERRULING if is_refuted else open_vocabulary.THERE
    if noun in WRITING and (lines := written(proposer, wanted.noun)):
        return lines
    found = open_vocabulary.things(proposer, noun, least)
    if not (sure := _sure(found)) and (lines := written(proposer, wanted.noun)):
        sure = [one for one in found if any(one.overlap(line) > 0.5 for line in lines)] or lines
    found = sure or found
    if wanted.order == ("back",):  # a look does not tell what is in front of it
        wanted = wanted if wanted.count else replace(wanted, order=())
    elif not wanted.owner:
        found = place.in_place(found, wanted, [])
    share = min(len(found) / (wanted.count or 1), 1)  # of as many as were asked for
    chosen = place.pick(found if wanted.order else found[: wanted.count], wanted)
    return [replace(one, among=len(found), chance=share * one.chance) for one in chosen]


def _by_dino(features: ImageFeatures, noun: str, classifier: NounClassifier) -> list[Instance]:
    """It boxes something for almost any phrase, so a close-up must confirm each box."""
    try:
        boxes = dino_boxes(features.version, noun) if dino_in_use() else []
    except ModelUnavailable:
        return []
    return [
        Instance(box, chance, noun, "found by Grounding DINO")
        for box, chance in boxes[: attributes.MAX_COMPARED]
        if classifier.chance_in(features, box) >= open_vocabulary.HINT_CHANCE
    ]


def _of_class(features: ImageFeatures, wanted: Mention, name: Name) -> list[Instance]:
    if found := detected(features, name.classes):
        found = attributes.of_kind(features, found, name.noun) if name.narrower else found
        if name.noun in YOUNG and wanted.count == 1 and not (wanted.order or wanted.relation):
            found = attributes.youngest(features, found, name.noun)
        return narrowed(features, found, wanted, name.noun)
    proposer = proposer_for(features, wanted)
    if found := open_vocabulary.faintly_detected(proposer, name.classes):
        return narrowed(features, found, wanted, name.noun)
    is_own_word = wanted.noun in (*CLASSES, *FAMILIES) or name.classes[0] in LIVING
    return _by_look(proposer, wanted, name.noun, is_own_word)


def _owners(features: ImageFeatures, wanted: Mention, head: str) -> list[Instance]:
    """Whose body part or garment it may be."""
    owner, relation = wanted.owner, wanted.relation
    modifier = wanted.noun.removesuffix(head).strip()  # the "dog" of "brown dog tail"
    if owner is None and head != wanted.name and name_of(modifier):
        owner = Mention(modifier, attributes=wanted.attributes, color=wanted.color)
    if owner is None and relation and relation.is_worn:
        owner = relation.landmark if name_of(relation.landmark.name) else None
    if owner is not None:
        return resolve(features, owner)
    living = detected(features, LIVING) or detected(features, ("person",), CLOSE_PORTRAIT)
    return sorted(living, key=lambda one: (one.label != "person", -one.prominence))


def _of_owners(
    features: ImageFeatures, owners: list[Instance], wanted: Mention, head: str
) -> list[Instance]:
    """An owner's pieces are one instance, as both legs of the jeans are, unless a side is named."""
    one_is_enough = wanted.count == 1 and wanted.name == head and not wanted.order
    part, found = part_named(head), []
    for number, owner in enumerate(owners[:MAX_PEOPLE]):
        if part and owner.label == "person":
            found += person_part(features, owner, head, part, apart=bool(wanted.order))
        elif number < MAX_OWNERS:
            proposer = proposer_for(features, Mention(head, count=None), owner)
            seen = open_vocabulary.things(proposer, head, open_vocabulary.OVERRULING)
            pieces = [one for one in seen if one.overlap(owner) > 0.5]
            found += pieces if wanted.order else filter(None, [_joined(features, pieces)])
        if found and one_is_enough:
            break
    return narrowed(features, found, replace(wanted, owner=None), head, in_frame=False)


def _joined(features: ImageFeatures, pieces: list[Instance]) -> Instance | None:
    if not pieces:
        return None
    logits = masks.union([outline(features, piece) for piece in pieces])
    return replace(pieces[0], box=masks.box_of(logits > 0), logits=logits)


def narrowed(
    features: ImageFeatures,
    found: list[Instance],
    wanted: Mention,
    head: str,
    in_frame: bool = True,
) -> list[Instance]:
    """The place of a part, as in "her left hand", is not one `in_frame`."""
    if head != wanted.name:  # a known name may hold its attribute, as "orange juice" does
        color = parse_color(wanted.color or "")
        if found and color and found[0].label != "person":
            found = attributes.colored(features, found, color)
        elif wanted.size and head == wanted.noun and not wanted.order:
            wanted = replace(wanted, order=(wanted.size,))
        else:
            found = attributes.described(features, found, wanted.name, head)

    relation = wanted.relation
    landmark = wanted.owner or (relation.landmark if relation else None)
    side = relation.side if relation else None
    if (landmark or wanted.noun in STRANGERS) and wanted.count != 1 and in_frame:
        found = place.bystanders(found)
    if landmark and len(found) > (0 if side else 1):
        if landmarks := _landmarks(features, landmark, found):
            found = place.related(found, side, landmarks, every=wanted.count != 1)
        elif relation:
            found = attributes.described(features, found, f"{head} {relation.words}", head)
    among = len(found)
    if in_frame and found:
        nearer = detected(features, IN_FRONT) if wanted.order == ("back",) else []
        found = place.in_place(found, wanted, nearer)
    return [replace(one, among=among) for one in place.pick(found, wanted)]


def _landmarks(features: ImageFeatures, landmark: Mention, found: list[Instance]) -> list[Instance]:
    """Only the detector's classes are used: "the person's hand" stands for the person."""
    while name_of(landmark.name) is None and landmark.owner:
        landmark = landmark.owner
    name = name_of(landmark.name)
    if name is None or not detected(features, name.classes):
        return []
    matches_any = not landmark.order and name.classes[0] != found[0].label
    return resolve(features, replace(landmark, count=None) if matches_any else landmark)
