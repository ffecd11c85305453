from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from comfy_api.latest import io
from torch import Tensor

from ...core.errors import BadInput
from ...core.grounding.hosted import find_hosted
from ...core.grounding.tasks import SUBJECT
from ...core.imaging.coordinates import Size
from ...core.imaging.palette import flat_color
from ...core.picture import Picture
from ...core.picture.edits import Edit
from ...core.picture.region import Region, fit_mask, is_placeholder
from ...core.picture.version import Edited, Version
from ...core.tools import background
from ...core.tools.backdrops import Backdrop
from ...core.tools.background import Background, BackgroundEdit, Staging
from ...core.tools.product_shot import ProductShot
from ...core.values.shot import PRESETS, Shot
from ..convert import for_each, from_masks, one_picture, to_masks
from ..sockets import host_models_input
from .base import ToolNode, dial


class BackgroundNode(ToolNode):
    tool = Background()
    uses_host_models = True

    @classmethod
    def define_schema(cls) -> io.Schema:
        return cls.tool_schema(
            "Puts the subject on a color, a picture or transparency, with clean edges.",
            ["remove background", "cut out", "product shot", "matting", "white background"],
            [
                io.Image.Input("backdrop", optional=True, tooltip="A picture to put behind it."),
                io.Mask.Input(
                    "matte",
                    optional=True,
                    tooltip="The subject's exact alpha, from a matting node. Used unchanged.",
                ),
                io.String.Input(
                    "color",
                    default="transparent",
                    tooltip="transparent, a name or #rrggbb. Unused when a backdrop is wired.",
                ),
                io.Combo.Input(
                    "shadow",
                    options=["none", "keep", "add"],
                    tooltip="Keep the subject's own shadow, or add a soft one where it stands.",
                ),
                io.Boolean.Input(
                    "center", default=False, tooltip="Center the subject and scale it to fit."
                ),
                dial(
                    "margin", "With center on: the margin on each side.", 0, 0.4, background.MARGIN
                ),
                io.Combo.Input(
                    "preset",
                    options=["none", *PRESETS],
                    optional=True,
                    tooltip="A site's canvas and margin, for a product shot.",
                ),
                *(
                    io.Int.Input(
                        side,
                        default=0,
                        min=0,
                        max=16384,
                        optional=True,
                        tooltip="Of a product shot's canvas. 0 keeps the preset's or the shape.",
                    )
                    for side in ("width", "height")
                ),
                dial(
                    "baseline",
                    "On a new canvas, with center off: the product's height above its bottom.",
                    0,
                    0.5,
                    background.MARGIN,
                    optional=True,
                ),
                host_models_input(),
            ],
            mask="Alone: a rough mask of the subject. Without a mask or matte, the subject "
            "is detected.",
            outputs=[
                io.Mask.Output(
                    "subject",
                    "mask",
                    "Alone: 1 on the subject, where it is in the result.",
                    is_output_list=True,
                )
            ],
        )

    @classmethod
    def loop_tool(cls, widgets: Any) -> Background:
        if len(mattes := _mattes(widgets)) > 1:
            raise BadInput("The matte is a batch. In a loop, wire one matte.")
        return Background(_backdrop(widgets), next(iter(mattes), None))

    @classmethod
    def regions(
        cls, wired: list[Region | None], sizes: Sequence[Size], widgets: Any
    ) -> list[Region | None]:
        if not (mattes := _mattes(widgets)):
            return [region and Region(region.mask, rough=True) for region in wired]
        pairs = zip(for_each(mattes, len(sizes), "mattes"), sizes, strict=True)
        return [Region(fit_mask(matte, size, "Matte")) for matte, size in pairs]

    @classmethod
    def outputs(cls, results: Sequence[Version]) -> list[list[Tensor]]:
        return [*super().outputs(results), from_masks(list(map(_subject_in, results)))]

    @classmethod
    def edits(cls, source: Version, region: Region | None, widgets: Any) -> list[Edit]:
        picture, subject = source.preview(), region
        if subject is None and not background.is_cut_out(picture):
            subject = find_hosted(source, SUBJECT, widgets["host_models"])
        staging = Staging(widgets["margin"] if widgets["center"] else None, widgets["shadow"])
        backdrop = _backdrop(widgets) or _color(widgets["color"])
        if shot := _shot(widgets):
            return [background.product_shot(source, subject, backdrop, shot, staging.shadow)]
        return [BackgroundEdit.fitted(source, subject, backdrop, staging)]


def _shot(widgets: Any) -> Shot | None:
    preset = PRESETS.get(widgets.get("preset"))
    size = {side: widgets[side] for side in ("width", "height") if widgets.get(side)}
    if not (preset or size):
        return None
    baseline = None if widgets["center"] else widgets.get("baseline", background.MARGIN)
    return replace(preset or Shot(share=1 - 2 * widgets["margin"]), **size, baseline=baseline)


def _mattes(widgets: Any) -> list[Tensor]:
    matte = widgets.get("matte")
    return [] if matte is None else [one for one in to_masks([matte]) if not is_placeholder(one)]


def _backdrop(widgets: Any) -> Picture | None:
    return one_picture(widgets.get("backdrop"), "backdrop")


def _subject_in(result: Version) -> Tensor:
    """Empty for a picture that was left as it is."""
    if isinstance(result, Edited) and isinstance(result.edit, BackgroundEdit | ProductShot):
        return result.edit.subject_matte(result.parent.full())
    return torch.zeros_like(result.full().rgb[:1])


def _color(name: str) -> Backdrop:
    if name.strip().lower() == "transparent":
        return None
    if (color := flat_color(name)) is None:
        raise BadInput(f'"{name}" is not a color. Give "transparent", a name or #rrggbb.')
    return color
