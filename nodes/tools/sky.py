from typing import Any

from comfy_api.latest import io

from ...core.errors import BadInput
from ...core.grounding.find import find
from ...core.picture.edits import Edit
from ...core.picture.region import Region
from ...core.picture.version import Version
from ...core.tools.sky import GRADES, Sky, SkyGrade, SkyReplacement
from ...core.tools.sky_area import SkyArea
from ..convert import one_picture
from .base import ToolNode, dial


class SkyNode(ToolNode):
    tool = Sky()

    @classmethod
    def define_schema(cls) -> io.Schema:
        return cls.tool_schema(
            "Makes the sky bluer, deeper or more dramatic, or replaces it from a picture.",
            ["sky replacement", "blue sky", "clouds", "polarizer"],
            [
                io.Image.Input("new_sky", optional=True, tooltip="A picture to take a sky from."),
                io.Combo.Input("grade", options=list(GRADES), tooltip="Unused with a new sky."),
                dial("strength", "Of the grade, or of a new sky's light on the ground.", 0, 2, 1),
            ],
            mask="Alone: the sky. Without a mask, it is detected.",
        )

    @classmethod
    def loop_tool(cls, widgets: Any) -> Sky:
        return Sky(one_picture(widgets.get("new_sky"), "new sky"))

    @classmethod
    def edits(cls, source: Version, region: Region | None, widgets: Any) -> list[Edit]:
        if (region := region or find(source, "the sky")) is None:
            raise BadInput("No sky was found in the picture. Wire a mask of it.")
        sky = SkyArea.of(source.preview(), region)
        if (picture := cls.loop_tool(widgets).picture) is not None:
            return [SkyReplacement.fitted(sky, picture, widgets["strength"])]
        return [SkyGrade(sky, widgets["grade"], widgets["strength"])]
