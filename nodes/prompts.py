from .marks import Mark, Prompt, to_marks

__all__ = ["Mark", "Prompt", "to_marks"]
