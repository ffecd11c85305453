"""How a task's amount becomes the strengths that a tool tries."""

from collections.abc import Mapping

from ..values.task import Degree, Task

SPREAD = (1.0, 0.65, 1.4)  # around a vague amount, best guess first


def strengths(task: Task, by_degree: Mapping[Degree, float]) -> list[float]:
    """Three values around what the table gives for the task's vague amount."""
    return spread(task, by_degree[task.params.degree or "moderate"])


def spread(task: Task, value: float) -> list[float]:
    return [value * task.strength * step for step in SPREAD]


def at_strength(name: str, strength: float) -> str:
    """An edit's label."""
    return name if strength == 1 else f"{name} at {strength:.0%}"
