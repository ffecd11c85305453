from typing import Any

from comfy_api.latest import io

from ...core.picture.edits import Edit
from ...core.picture.region import Region
from ...core.picture.version import Version
from ...core.tools.recolor import MaterialRecolor, Recolor, RecolorEdit
from ...core.tools.sample import sample
from .base import ToolNode


class RecolorNode(ToolNode):
    tool = Recolor()

    @classmethod
    def define_schema(cls) -> io.Schema:
        return cls.tool_schema(
            "Gives an object a new color, and keeps its shading and texture.",
            ["change color", "repaint", "hue replace"],
            [
                io.String.Input("color", default="red", tooltip="A name (dark green) or #rrggbb."),
                io.Boolean.Input(
                    "main_color_only",
                    default=True,
                    tooltip="Leave parts of another color unchanged, such as tires and windows.",
                ),
            ],
            mask="Alone: the object to recolor.",
        )

    @classmethod
    def edits(cls, source: Version, region: Region | None, widgets: Any) -> list[Edit]:
        color = widgets["color"].strip()
        if widgets["main_color_only"]:
            return [MaterialRecolor.of(source, region, color)]
        return [RecolorEdit.fitted(sample(source.preview(), region), color)]
