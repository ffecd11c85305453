from comfy_api.latest import io

from .adapters import RollBackAdapter, VlmScorerNode
from .store import ExperienceNode, ManageExperience
from .training import ExportNode, PracticeNode, TrainNode
from .tuning import TuneEditor, TuneVlm

LEARN_NODES: list[type[io.ComfyNode]] = [
    ExperienceNode,
    PracticeNode,
    TrainNode,
    ExportNode,
    ManageExperience,
    TuneVlm,
    TuneEditor,
    RollBackAdapter,
    VlmScorerNode,
]
