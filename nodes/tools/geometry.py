from typing import Any

from comfy_api.latest import io

from ...core.imaging.composition import best_window
from ...core.imaging.coordinates import Size
from ...core.picture import check_size
from ...core.picture.edits import Edit
from ...core.picture.region import Region
from ...core.picture.version import Version
from ...core.tools.fit import Fit, framing
from ...core.tools.geometry import Geometry
from ...core.tools.reframes import Crop, Flip, Resize, Turn, largest_within
from .base import ToolNode, dial

_SHAPES = [(1, 1), (4, 5), (5, 4), (3, 4), (4, 3), (2, 3), (3, 2), (9, 16), (16, 9), (21, 9)]
RATIOS = {f"{width}:{height}": width / height for width, height in _SHAPES}
OPERATIONS = ["flip horizontally", "flip vertically", "rotate", "level", "resize", "crop to ratio"]
OPERATIONS += ["fit to size"]
_SIDES = ("width", "height")


class GeometryNode(ToolNode):
    tool = Geometry()

    @classmethod
    def define_schema(cls) -> io.Schema:
        return cls.tool_schema(
            "Flips, rotates, levels, resizes and crops the picture.",
            ["flip", "rotate", "straighten", "level horizon", "crop", "resize"],
            [
                io.Combo.Input("operation", options=OPERATIONS, tooltip="What to do."),
                dial("degrees", "For rotate: the clockwise angle.", -360, 360, 90),
                dial("scale", "For resize: the scale factor.", 0.01, 16, 1),
                io.Combo.Input(
                    "ratio", options=list(RATIOS), tooltip="For crop to ratio: the aspect ratio."
                ),
                *(
                    io.Int.Input(
                        side,
                        default=1080,
                        min=1,
                        max=14000,
                        optional=True,
                        tooltip="For fit to size, which pads the picture and never squeezes it.",
                    )
                    for side in _SIDES
                ),
            ],
            mask="Alone: the subject that a crop keeps in the frame.",
        )

    @classmethod
    def edits(cls, source: Version, region: Region | None, widgets: Any) -> list[Edit]:
        edit = {
            "flip horizontally": lambda: Flip("horizontal"),
            "flip vertically": lambda: Flip("vertical"),
            "rotate": lambda: Turn.fitted(widgets["degrees"], source.size),
            "level": lambda: Turn.leveling(source),
            "resize": lambda: Resize(source.size.scaled(widgets["scale"])),
            "crop to ratio": lambda: _cropped(source, RATIOS[widgets["ratio"]], region),
            "fit to size": lambda: Fit.into(source, Size(*(widgets.get(s, 1080) for s in _SIDES))),
        }[widgets["operation"]]()
        check_size(edit.size_after(source.size))
        return [edit]


def _cropped(source: Version, ratio: float, region: Region | None) -> Edit:
    frame, size = source.size, largest_within(source.size, ratio)
    return Crop(best_window(frame, size, region.mask)) if region else framing(source, size)
