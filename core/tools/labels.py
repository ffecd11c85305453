"""How an edit's label tells its strength."""


def at_strength(name: str, strength: float) -> str:
    return name if strength == 1 else f"{name} at {strength:.0%}"
