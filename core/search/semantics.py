"""SigLIP 2's scores of a photo: scene, lighting, aesthetics, and the match with a text.

The vectors of the fixed prompts are stored, so the text tower runs only for an intent.
"""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from ..imaging.coordinates import Size
from ..models.siglip import Siglip, text_vector
from ..picture import Picture
from ..picture.version import Version
from ..runtime import remember_each
from ..values.scorer import batches
from .priors import priors

LOGIT_SCALE = 100.0  # about the scale that SigLIP learned for its logits
SEEN_SIZE = Size(224, 224)

# Each label has prompts that count for it, separated by commas, and competes with the others.
SCENES = {
    "portrait": "a portrait of a person, a close-up of a face, people posing for the camera",
    "landscape": "a landscape, mountains, the sea and a beach, a forest, fields, a lake or river",
    "urban": "a city street, buildings, a train or a bus, an airport, a street sign",
    "food": "food on a plate, a meal, fruit and vegetables, a cake",
    "low light": "a city at night, the night sky, a room lit by candles, a concert stage",
    "indoor": "a living room, a kitchen, a bathroom, a bedroom, an office desk, people indoors",
    "product": "a product on a plain background, a still life of an object",
    "other": "an animal, a pet, people playing a sport, flowers, a vehicle, a document",
}
LIGHTS = {
    "night": "a scene at night, the dark night sky, lights in the dark, a concert stage, fireworks",
    "sunset": "a sunset, a sunrise, an orange evening sky, candlelight, a fire, autumn leaves",
    "white": "snow, a snowy slope, an object on a white background, a white studio backdrop",
    "black": "an object on a black background, a low-key portrait",
    "sky": "nothing but the sky, clouds in a blue sky, something high up in the sky, the blue hour",
    "fog": "thick fog, morning mist",
    "toned": "an old sepia print, an old black and white photograph, a scene under water",
    "drawn": "a screenshot, a cartoon drawing, a chart or diagram, a logo",
    "plain": "a scene by day, a sunny day, a cloudy day, a room, a kitchen, a bathroom, a street,"
    "a person, an animal, food, a sport, a vehicle, a landscape, a beach, flowers, an object,"
    "an underexposed scene by day, a scene with a color cast, a faded scene",
}
# Light against light: among LIGHTS, horses at sunset are "an animal" more than "a sunset".
HOURS = {
    "golden": "something at sunset, golden hour light, warm evening sun, a sunrise",
    "other": "something in daylight, something at noon, an overcast day, something indoors,"
    "a yellow color cast",
}
PLACES = {
    "indoors": "a room, a kitchen, a bathroom, people indoors, a restaurant, a meal on a table",
    "other": "a street, a landscape, a beach, people outdoors, an animal, flowers, fruit, a sunset,"
    "an object, a vehicle",
}
# "A good photo" against "a bad photo" is left out: it prefers a darkened copy four times in five.
OPPOSITES = (
    ("a bright, well lit photo", "an underexposed, dark photo"),
    ("a clear photo with rich tones", "a dull, washed-out photo"),
    ("a clear photo.", "a dim, murky photo."),
    ("a photo with natural colors", "an oversaturated, overprocessed photo"),
    ("a photo with true, neutral colors", "a yellowish, tinted photo"),
    ("a beautiful professional photo", "an ugly amateur snapshot"),
)


def prompts() -> list[str]:
    """Every text whose vector is stored."""
    listed = (words for group in (SCENES, LIGHTS, HOURS, PLACES) for words in group.values())
    texts = [text for words in listed for text in _texts(words)]
    return sorted({*texts, *(text for pair in OPPOSITES for text in pair)})


def embeddings(versions: Sequence[Version]) -> Tensor:
    """(N, D) on the CPU."""

    def embed(new: list[Version]) -> Sequence[Tensor]:
        images = [version.sample_preview(_reduced).flat for version in new]
        vectors = [Siglip.ready().embed_images(batch) for batch in batches(images)]
        return torch.cat(vectors).float().cpu().unbind()

    return torch.stack(remember_each(versions, lambda one: ("whole meaning", one.digest), embed))


def chances(labels: Mapping[str, str], vector: Tensor) -> dict[str, float]:
    """Each label is as near as its nearest prompt, so that many prompts give no advantage."""
    nearest = [(_stored(_texts(words)) @ vector).max() for words in labels.values()]
    return dict(zip(labels, (LOGIT_SCALE * torch.stack(nearest)).softmax(0).tolist(), strict=True))


def aesthetics(vectors: Tensor) -> list[float]:
    """A logit for each: the mean lead of the positive prompts over the negative ones."""
    positive, negative = (_stored(list(texts)) for texts in zip(*OPPOSITES, strict=True))
    return (LOGIT_SCALE * vectors @ (positive - negative).mean(0)).tolist()


def match(vectors: Tensor, text: str) -> list[float]:
    """A logit for each: how well the text fits."""
    return (LOGIT_SCALE * vectors @ text_vector(text).float().cpu()).tolist()


def _reduced(picture: Picture) -> Picture:
    return picture.resized(SEEN_SIZE)


def _texts(words: str) -> list[str]:
    return [f"a photo of {text.strip()}." for text in words.split(",")]


def _stored(texts: list[str]) -> Tensor:
    return torch.stack([priors("prompts")[text] for text in texts])
