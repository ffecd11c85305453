"""Content keys: equal values give equal digests, in any process."""

import dataclasses
import hashlib
from collections.abc import Iterator

import torch

from .parallel import on_all_cores

PIECE_BYTES = 16 << 20  # a larger tensor is hashed in pieces, on every core
NOTE = {"note": True}  # the metadata of a dataclass field that only describes, and is not hashed
ADDED = {"added": True}  # and of one that came later: at its default, old digests still hold


def digest(*parts: object) -> str:
    """Hash plain values, tensors, sequences, dataclasses and anything that has a `digest`."""
    hasher = hashlib.sha256()
    for chunk in _chunks(parts):
        hasher.update(chunk)
    return hasher.hexdigest()[:32]


def _chunks(value: object) -> Iterator[bytes | memoryview]:
    if value is None or isinstance(value, str | int | float):
        yield f"{value!r};".encode()
    elif isinstance(value, torch.Tensor):
        yield f"{value.dtype}{tuple(value.shape)}".encode()
        data = value.detach().cpu().contiguous().reshape(-1).view(torch.uint8).numpy().data
        yield from [data] if len(data) <= PIECE_BYTES else _piece_hashes(data)
    elif hasattr(value, "digest"):
        yield f"#{value.digest};".encode()
    elif isinstance(value, tuple | list):
        yield b"("
        for item in value:
            yield from _chunks(item)
        yield b")"
    elif dataclasses.is_dataclass(value):
        fields = [
            own
            for field in dataclasses.fields(value)
            for own in [getattr(value, field.name)]
            if field.metadata != NOTE and not (field.metadata == ADDED and own == field.default)
        ]
        yield from _chunks([type(value).__name__, *fields])
    else:
        raise TypeError(f"Cannot take the digest of a {type(value).__name__}.")


def _piece_hashes(data: memoryview) -> list[bytes]:
    pieces = (slice(start, start + PIECE_BYTES) for start in range(0, len(data), PIECE_BYTES))
    return on_all_cores(lambda piece: hashlib.sha256(data[piece]).digest(), pieces)
