from pathlib import Path
from typing import Any

import folder_paths
from comfy_api.latest import io

from ...core.errors import BadInput
from ...core.models.lama import Lama
from ...core.picture.edits import Edit
from ...core.picture.region import Region
from ...core.picture.version import Version
from ...core.tools.holes import Hole
from ...core.tools.landmarks import other_subjects
from ...core.tools.remove import Remove, RemoveEdit
from ...core.tools.tool import Tool
from ..host_models import INPAINT_FOLDER as FOLDER
from ..sockets import seed_input
from .base import ToolNode

NO_LAMA = "none"


class RemoveNode(ToolNode):
    tool = Remove()

    @classmethod
    def define_schema(cls) -> io.Schema:
        folder_paths.add_model_folder_path(FOLDER, str(Path(folder_paths.models_dir, FOLDER)))
        files = [f for f in folder_paths.get_filename_list(FOLDER) if f.endswith(".safetensors")]
        return cls.tool_schema(
            "Removes an object and its shadow, and fills the hole from its surroundings.",
            ["erase object", "content-aware fill", "patchmatch", "lama", "inpaint"],
            [
                io.Combo.Input(
                    "lama",
                    options=[NO_LAMA, *files],
                    tooltip="A LaMa or MAT file in models/inpaint. In a loop, it and a fill "
                    "by patches are tried.",
                ),
                io.Boolean.Input("shadow", default=True, tooltip="Remove its shadow too."),
                io.Boolean.Input(
                    "grow_mask",
                    default=True,
                    tooltip="Grow the mask to cover edge pixels that it missed.",
                ),
                seed_input(),
            ],
            mask="Alone: the object to remove.",
        )

    @classmethod
    def loop_tool(cls, widgets: Any) -> Tool:
        return Remove(_lama(widgets["lama"]))

    @classmethod
    def edits(cls, source: Version, region: Region | None, widgets: Any) -> list[Edit]:
        if region is None:
            raise BadInput("There is no mask. Wire a mask of the object to remove.")
        picture, grow = source.preview(), widgets["grow_mask"]
        region = Region(region.mask, rough=grow)
        hole = Hole.of(picture, region, widgets["shadow"], other_subjects(source, region), grow)
        return [RemoveEdit.fitted(picture, hole, widgets["seed"], _lama(widgets["lama"]))]


def _lama(name: str) -> Lama | None:
    if name == NO_LAMA:
        return None
    return Lama.load(Path(folder_paths.get_full_path_or_raise(FOLDER, name)))
