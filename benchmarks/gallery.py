"""Writes docs/gallery.md: each kind of edit that needs no generative model, on a real photo."""

from typing import NamedTuple

import corpus
from PIL import Image
from skimage import data

from comfyui_loupe.core import edit
from comfyui_loupe.core.traces.report.layout import row, tile
from comfyui_loupe.core.values.kinds import KINDS
from comfyui_loupe.core.values.trace import Trace

DOCS = corpus.ROOT / "docs"
HEIGHT = 240
NOT_IN_EDITAGENT = {
    "add_logo",
    "resize_object",
    "crop",
    "resize",
    "retouch",
    "sky",
    "perspective",
    "enhance",
    "solve_puzzle",
    "other",
}
Corners = tuple[int, int, int, int]


class Example(NamedTuple):
    photo: str
    request: str
    close_up: Corners | None = None


FACE = (165, 60, 285, 180)
EXAMPLES = {
    "add_text": Example("rocket", 'add the text "Liftoff" at the top'),
    "remove_text": Example("page", 'remove the text "Region-based segmentation"'),
    "replace_text": Example("page", 'change "segmentation" to "lettering"'),
    "text_style": Example("page", 'make the text "Region-based segmentation" red'),
    "remove_object": Example("rocket", "remove the rocket"),
    "move_object": Example("rocket", "move the rocket to the left"),
    "resize_object": Example("rocket", "make the rocket 30% bigger"),
    "object_appearance": Example("astronaut", "make the suit blue"),
    "line_art": Example("astronaut", "turn it into line art"),
    "style": Example("coffee", "give it a vintage look"),
    "blur": Example("astronaut", "blur the background a lot"),
    "color_mode": Example("chelsea", "make it black and white"),
    "replace_background": Example("coffee", "on white, square, with a soft shadow"),
    "background_appearance": Example("chelsea", "color the background teal"),
    "sky": Example("rocket", "make the sky a deeper blue"),
    "time_of_day": Example("camera", "make it sunset"),
    "color_tone": Example("astronaut", "make it much cooler"),
    "lighting": Example("astronaut", "put a spotlight on the face"),
    "saturation": Example("rocket", "much more saturated"),
    "brightness": Example("rocket", "+1 stop"),
    "contrast": Example("chelsea", "much more contrast"),
    "zoom_in": Example("astronaut", "zoom in on the face"),
    "zoom_out": Example("coffee", "zoom out"),
    "flip": Example("coffee", "flip it horizontally"),
    "rotate": Example("astronaut", "rotate it 15° clockwise"),
    "extend_canvas": Example("rocket", "extend the canvas to 21:9"),
    "crop": Example("astronaut", "crop to 4:5"),
    "denoise": Example("hubble_deep_field", "remove the noise", close_up=(300, 250, 400, 350)),
    "sharpen": Example("chelsea", "sharpen it a lot", close_up=(120, 60, 240, 180)),
    "retouch": Example("astronaut", "smooth her skin", close_up=FACE),
}
EXTREMES = {  # the best and the worst of each studio job, among the photos that may be shown
    "tone-best": Example("rocket", "open up the shadows"),
    "tone-worst": Example("coffee", "make the reds less intense"),
    "recolor-best": Example("stereo_motorcycle", "make the motorcycle blue"),
    "recolor-worst": Example("coffee", "make the cup blue"),
    "sky-best": Example("rocket", "make the sky bluer"),
    "sky-worst": Example("rocket", "make the sky more dramatic"),
    "portrait-best": Example("astronaut", "lift the shadows on her face", close_up=FACE),
    "portrait-worst": Example("astronaut", "whiten her teeth", close_up=FACE),
    "perspective-best": Example("stereo_motorcycle", "correct the perspective"),
    "perspective-worst": Example("rocket", "correct the perspective"),
    "removal-best": Example("rocket", "remove the rocket"),
    "removal-worst": Example("camera", "remove the man"),
}

PAGE = """# Gallery

Made with no generative model, by `python benchmarks/gallery.py`: each is one call of `edit()`, and
the judge accepted it. They cover {served} of the {listed} kinds that EditAgent lists. The others
need an [editor](editors.md): {missing}.

The examples were chosen to work. Removing, replacing and restyling text need the OCR extra.

| Kind | Request | Before and after |
|---|---|---|
{rows}

## The best and the worst

The licences of the [studio jobs' photos](results.md#studio-jobs) keep them off this page. These are
the same jobs on the few photos that may be shown.

| Job | Request | Status | Before and after |
|---|---|---|---|
{extremes}

The photos come with scikit-image. The cat is by Stefan van der Walt, the coffee by Rachel Michetti
and the cameraman by Lav Varshney, all CC0. The astronaut and the galaxies are by NASA and the
rocket by SpaceX, all in the public domain. The page is scikit-image's own scan, and the
motorcycle is from the Middlebury stereo set, by Scharstein et al.
"""


def show(name: str, example: Example) -> Trace:
    pixels = getattr(data, example.photo)()
    photo = Image.fromarray(pixels[0] if isinstance(pixels, tuple) else pixels).convert("RGB")
    trace = edit(photo, example.request)
    pair = [one.crop(example.close_up) for one in (photo, trace.image)]
    sized = [one.resize((round(one.width * HEIGHT / one.height), HEIGHT)) for one in pair]
    row([tile(one) for one in sized]).save(DOCS / "gallery" / f"{name}.jpg", quality=82)
    return trace


def main() -> None:
    (DOCS / "gallery").mkdir(exist_ok=True)
    rows = {}
    for kind, one in EXAMPLES.items():
        trace = show(kind, one)
        if trace.done and [step.task.kind for step in trace.steps] == [kind]:
            rows[kind] = f"| `{kind}` | {one.request} | ![](gallery/{kind}.jpg) |"
        else:
            (DOCS / "gallery" / f"{kind}.jpg").unlink()
            print(f"{kind} is left out: {trace.summary}")
    extremes = (
        f"| {name.replace('-', ', ')} | {one.request} | `{show(name, one).status}` "
        f"| ![](gallery/{name}.jpg) |"
        for name, one in EXTREMES.items()
    )
    listed = [kind for kind in KINDS if kind not in NOT_IN_EDITAGENT]
    page = PAGE.format(
        served=sum(kind in rows for kind in listed),
        listed=len(listed),
        missing=", ".join(f"`{kind}`" for kind in listed if kind not in rows),
        rows="\n".join(rows.values()),
        extremes="\n".join(extremes),
    )
    (DOCS / "gallery.md").write_text(page, "utf-8")


if __name__ == "__main__":
    main()
