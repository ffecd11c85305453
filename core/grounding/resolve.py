"""From one mention to the instances that it means."""

from dataclasses import replace

from ..errors import ModelUnavailable
from ..imaging.palette import parse_color
from ..values.phrase import Mention
from . import attributes, masks, open_vocabulary, place
from .concepts import Concept, concept_of
from .detect import detected, outline
from .detected_subject import detected_subjects
from .features import ImageFeatures
from .grounding_dino import dino_boxes, dino_in_use
from .heatmap import NounClassifier
from .instances import Instance
from .names import FAMILIES, LIVING, Name, name_of
from .person_parts import PARTS, part_named, person_part
from .sky import matted_sky
from .subject import subjects
from .thin import is_thin, thin_things
from .watermarks import watermarks

MAX_OWNERS, MAX_PEOPLE = 4, 12  # each takes a pass of SigLIP, or two of DINOv2
CLOSE_PORTRAIT = 0.3  # the detector is less sure of a face that fills the frame
IN_FRONT = (*LIVING, *FAMILIES["vehicle"])  # the things whose size tells their distance
_ON_THE_FACE = ("eye", "nose", "mouth", "lip", "smile", "tooth", "beard", "mustache", "moustache")
_WITHIN = {"face": "head"} | dict.fromkeys(_ON_THE_FACE, "face")  # what to take a close-up of


def resolve(features: ImageFeatures, wanted: Mention) -> list[Instance]:
    """Empty when there is none in the picture."""
    if wanted.is_subject:
        is_sided = wanted.order in (("left",), ("right",))
        chosen = place.pick(detected_subjects(features), wanted) if is_sided else []
        return chosen or subjects(features)
    if wanted.name == "watermark" and (marks := watermarks(features)):
        return marks
    name, (head, concept) = name_of(wanted.name), concept_of(wanted.name) or ("", None)
    if name and len(name.noun) > len(head):
        return narrowed(features, _of_class(features, name), wanted, name.noun)
    if concept is None:
        head = wanted.noun
        concept = Concept("parts" if head in PARTS else "things", (head,))
    if concept.labels[0] == "sky":
        return matted_sky(features, open_vocabulary.surface(features, head, concept))
    if concept.group == "stuff":
        return place.pick(_by_look(features, head, concept), replace(wanted, count=None))
    if owners := _owners(features, wanted, head, concept):
        found = _of_owners(features, owners, wanted, head, concept)
        if found or name_of(owners[0].label):  # else it may hold its "owner": a tube of lotion
            return found
    if wanted.owner and concept.group == "parts":
        return []
    if is_thin(head) and (lines := thin_things(features, wanted)):
        return lines
    return narrowed(features, _by_look(features, head, concept), wanted, head)


def _by_look(features: ImageFeatures, noun: str, concept: Concept) -> list[Instance]:
    if found := open_vocabulary.surface(features, noun, concept):
        return found
    classifier = NounClassifier(tuple(dict.fromkeys((*concept.labels, noun))))
    if concept.group == "stuff":
        return open_vocabulary.stuff(features, noun, classifier)
    return _by_dino(features, noun, classifier) or open_vocabulary.things(
        features, noun, classifier
    )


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


def _of_class(features: ImageFeatures, name: Name) -> list[Instance]:
    if not (found := detected(features, name.classes)):
        return open_vocabulary.missed_by_detector(features, name)
    return attributes.of_kind(features, found, name.noun) if name.narrower else found


def _owners(
    features: ImageFeatures, wanted: Mention, head: str, concept: Concept
) -> list[Instance]:
    """The owners to search in close-up. On a person, only body parts and clothes are sought."""
    owner, relation = wanted.owner, wanted.relation
    modifier = wanted.noun.removesuffix(head).strip()  # the "dog" of "brown dog tail"
    if owner is None and head != wanted.name and name_of(modifier):
        owner = Mention(modifier, attributes=wanted.attributes, color=wanted.color)
    if owner is None and concept.group == "parts" and relation and relation.is_worn:
        owner = relation.landmark if name_of(relation.landmark.name) else None
    if owner is not None:
        found = resolve(features, owner)
        return [one for one in found if concept.group == "parts" or one.label != "person"]
    if concept.group != "parts":
        return []
    living = detected(features, LIVING) or detected(features, ("person",), CLOSE_PORTRAIT)
    return sorted(living, key=lambda one: (one.label != "person", -one.prominence))


def _of_owners(
    features: ImageFeatures, owners: list[Instance], wanted: Mention, head: str, concept: Concept
) -> list[Instance]:
    """An owner's pieces are one instance, as both legs of the jeans are, unless a side is named."""
    one_is_enough = wanted.count == 1 and wanted.name == head and not wanted.order
    part, found = part_named(head), []
    for number, owner in enumerate(owners[:MAX_PEOPLE]):
        if part and owner.label == "person":
            found += person_part(features, owner, head, part, apart=bool(wanted.order))
        elif number < MAX_OWNERS:
            pieces = _pieces(features, head, concept, owner)
            found += pieces if wanted.order else filter(None, [_joined(features, pieces)])
        if found and one_is_enough:
            break
    return narrowed(features, found, replace(wanted, owner=None), head, in_frame=False)


def _pieces(
    features: ImageFeatures, head: str, concept: Concept, owner: Instance
) -> list[Instance]:
    """A small part is sought in a close-up of the larger part that it lies in."""
    wider = concept_of(_WITHIN.get(head, ""))
    close = wider and _joined(
        features, open_vocabulary.parts(features, wider[0], wider[1].labels, owner)
    )
    return open_vocabulary.parts(features, head, concept.labels, close or owner)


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
    if landmark and len(found) > (0 if side else 1):
        if landmarks := _landmarks(features, landmark, found):
            found = place.related(found, side, landmarks, every=wanted.count is None)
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
