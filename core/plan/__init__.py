"""Turns a request into ordered tasks."""

from .limits import check_length
from .planner import make_plan
from .sheet import plan_text

__all__ = ["check_length", "make_plan", "plan_text"]
