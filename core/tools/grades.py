from .looks.grades import Monochrome

__all__ = ["Monochrome"]
