"""The checks' old home, until `checks/__init__.py` names the new ones."""

from .background import staged, subject_kept
from .detection import detected
from .motion import moved, posed, resized
from .removal import blends_in, gone
from .retouch import skin_only

__all__ = [
    "blends_in",
    "detected",
    "gone",
    "moved",
    "posed",
    "resized",
    "skin_only",
    "staged",
    "subject_kept",
]
