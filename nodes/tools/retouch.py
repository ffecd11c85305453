from contextlib import suppress
from typing import Any

from comfy_api.latest import io

from ...core.errors import Declined
from ...core.picture.edits import Edit
from ...core.picture.region import Region
from ...core.picture.version import Version
from ...core.tools.portrait import PortraitEdit
from ...core.tools.retouch import MAX_AMOUNT, SMOOTHING, Retouch, RetouchEdit, face_in
from ...core.values.details import SkinFix
from ..sockets import host_models_input
from .base import ToolNode, dial

FIX_TIPS: dict[SkinFix, str] = {
    "teeth": "Whitens the teeth.",
    "red_eye": "Above 0: darkens pupils that a flash made red.",
    "shine": "Dims shine on the skin.",
    "under_eyes": "Lifts the shadows under the eyes.",
    "face_light": "Adds light to a face in shadow.",
    "redness": "Takes red out of flushed or blotchy skin.",
    "pallor": "Adds color to pale skin.",
}


class RetouchNode(ToolNode):
    tool = Retouch()
    uses_host_models = True

    @classmethod
    def define_schema(cls) -> io.Schema:
        fixes = [dial(fix, tip, 0, MAX_AMOUNT, optional=True) for fix, tip in FIX_TIPS.items()]
        return cls.tool_schema(
            "Heals and smooths skin, and corrects teeth, red-eye, shine and shadows on a face.",
            [
                "skin smoothing",
                "blemish",
                "acne",
                "frequency separation",
                "portrait",
                "whiten teeth",
                "red eye",
            ],
            [
                dial("heal", "Sensitivity of blemish detection. 0 is off.", 0, 2, 1),
                dial("smooth", "Strength of skin smoothing.", 0, 1, SMOOTHING["moderate"]),
                *fixes[:5],
                host_models_input(),  # graphs store widgets by position
                *fixes[5:],
            ],
            mask="Alone: a mask of the face. Without one, faces are detected.",
        )

    @classmethod
    def edits(cls, source: Version, region: Region | None, widgets: Any) -> list[Edit]:
        heal, smooth = widgets["heal"], widgets["smooth"]
        amounts = {fix: widgets[fix] for fix in FIX_TIPS if widgets.get(fix)}
        if not (heal or smooth or amounts):
            return []
        faces, edits = region or face_in(source), list[Edit]()
        if heal or smooth:
            edits.append(RetouchEdit.fitted(source.preview(), faces, heal, smooth))
        for fix, amount in amounts.items():
            with suppress(Declined):  # a batch has closed mouths too
                edits.append(
                    PortraitEdit.fitted(source, faces, fix, amount, widgets["host_models"])
                )
        return edits
