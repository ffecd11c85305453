"""A second torch device, which computes on the CPU but has CUDA's borders.

    with stand_in() as log:  # Runtime.current().device is now the stand-in
        edit(image, "brighter")
    print(log)  # each wait and copy, with the line that asked for it

It refuses what CUDA refuses: tensors of two devices in one operation, `.numpy()`, the CPU's random
generators, and the cases in `_check_kernel`. It says nothing of speed, or of how a GPU rounds.

A tensor on it is a plain tensor of torch's spare backend, whose storage lies in main memory.
Each kernel runs the CPU's kernel on that memory. Unlike on CUDA, `weights.data = ...` cannot move
weights to it, so diffusers' offloading by layers does not run.
"""

import math
import sys
import warnings
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from unittest import SkipTest
from unittest.mock import patch
from weakref import WeakSet

import torch
from torch import Tensor
from torch.utils import backend_registration

from comfyui_loupe.core.runtime import Runtime

NAME, CPU = "standin", torch.device("cpu")
ROOT = Path(__file__).resolve().parents[1]
SOURCES = tuple(str(ROOT / folder) for folder in ("core", "nodes"))

# CUDA must finish its queue for these, since Python or the result's shape depends on the values.
WAITING = {
    *("_local_scalar_dense", "equal", "nonzero", "masked_select", "repeat_interleave", "bincount"),
    *("_unique", "_unique2", "unique_dim", "unique_consecutive", "histc"),
    *("_linalg_check_errors", "_linalg_eigh", "_linalg_svd", "linalg_lstsq"),
}
INDEXING = {"index", "_index_put_impl_"}
TAKING_CPU_SCALARS = {"fill_", "masked_fill_", "index_fill_", "floor_divide", *INDEXING}
# These only describe memory anew, so the CPU's kernel can take the device's tensor as it is.
VIEWS = {
    *("as_strided", "view", "_reshape_alias", "unfold", "set_"),
    *("view_as_real", "view_as_complex"),
}
# These have no CPU kernel by name, but choose their way by the device.
CHOOSING = {
    *("copy_", "convolution", "convolution_backward", "quantile", "nanquantile"),
    *("_linalg_check_errors", "linalg_lstsq"),
}
PRODUCTS = {"mm", "bmm", "mv", "addmm", "addmv", "dot", "convolution"}
FILTER_RADII = {"_upsample_bilinear2d_aa": 1, "_upsample_bicubic2d_aa": 2}
WARP, SHARED_FLOATS = 32, 48 * 1024 // 4  # of a CUDA block
STAGED_BYTES = 64 << 10  # the largest upload that CUDA takes without waiting
GIGABYTES = 4.0  # so little that models.yaml chooses the CPU's models
CPU_KERNEL = torch._C.DispatchKeySet(torch._C.DispatchKey.CPU)


class Wait(NamedTuple):
    cause: str  # "upload", "download", or the operation's name
    line: str  # the innermost one in Loupe's source
    bytes: int = 0


@dataclass
class Log:
    """A copy between the devices is a wait too, but for a small upload that is `non_blocking`."""

    mps: bool = False
    waits: list[Wait] = field(default_factory=list)
    uploaded: int = 0  # bytes
    downloaded: int = 0
    operations: Counter[str] = field(default_factory=Counter)
    refusals: list[str] = field(default_factory=list)  # noted, as Loupe outlives a failing tool

    def clear(self):
        self.uploaded = self.downloaded = 0
        self.waits.clear()
        self.operations.clear()
        self.refusals.clear()

    def __str__(self):
        counts, sizes = Counter(), Counter()
        for cause, line, size in self.waits:
            counts[cause, line] += 1
            sizes[cause, line] += size
        rows = [
            f"{count:6} {sizes[cause, line] / 1e6:9.2f} MB  {cause:20} {line}"
            for (cause, line), count in counts.most_common()
        ]
        total = (
            f"{self.operations.total()} operations, {len(self.waits)} waits, "
            f"{self.uploaded / 1e6:.1f} MB up, {self.downloaded / 1e6:.1f} MB down"
        )
        return "\n".join([total, *self.refusals, *rows])


_logs: list[Log] = []
_storages: WeakSet[torch.UntypedStorage] = WeakSet()


@contextmanager
def stand_in(*, mps=False):
    """Give Loupe a new runtime on the stand-in, and yield the log.

    With `mps` it also refuses what Apple's GPUs do: float64, and pooling into uneven cells.
    """
    _register()
    _logs.append(log := Log(mps))
    try:
        with (
            patch.object(Runtime, "device", torch.device(NAME, 0)),
            patch.object(Runtime, "gpu_gigabytes", GIGABYTES),
            patch.object(Runtime, "_current", None),
            patch.object(torch.UntypedStorage, "clone", _cloned),
            patch.object(Tensor, "numpy", _numpy),
            patch.object(torch.autograd, "backward", _backward),
        ):
            yield log
    finally:
        _logs.pop()


def memory_allocated() -> int:
    return sum(storage.nbytes() for storage in _storages)


class _Backend(backend_registration._DummyBackendModule):
    def is_available(self):
        return bool(_logs)

    def get_amp_supported_dtype(self):
        return [torch.float16, torch.bfloat16]

    def get_rng_state(self, device=None):
        return torch.get_rng_state()

    def set_rng_state(self, state, device=None):
        torch.set_rng_state(state)


@cache
def _register():
    """This lasts for the process, and makes the stand-in the one accelerator that torch knows."""
    if torch.accelerator.is_available():
        raise SkipTest("The stand-in would displace the real GPU.")
    backend_registration._setup_privateuseone_for_python_backend(NAME, _Backend())
    library = torch.library.Library("aten", "IMPL")
    for qualified in torch._C._dispatch_get_all_op_names():
        space, _, full_name = qualified.partition("::")
        name, _, overload = full_name.partition(".")
        on_cpu = torch._C._dispatch_has_kernel_for_dispatch_key(qualified, "CPU")
        if space == "aten" and (on_cpu or name in CHOOSING):
            operation = getattr(getattr(torch.ops.aten, name), overload or "default")
            if name in VIEWS:
                kernel = partial(operation.redispatch, CPU_KERNEL)
            else:
                kernel = partial(_run, name, operation)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                library.impl(operation, kernel, "PrivateUse1")
    for key in ("PrivateUse1", "AutogradPrivateUse1"):
        library.impl("scaled_dot_product_attention", _attend, key)
    return library  # its kernels last as long as it does


def _run(name, operation, *args, **kwargs):
    tensors = list(_tensors([*args, *kwargs.values()]))
    if name == "copy_":
        _note_copy(*args)
    else:
        _check_devices(name, operation, args, kwargs, tensors)
        _check_kernel(name, args)
        _note_waits(name, operation, args)
    twins = {id(tensor): _in_main_memory(tensor) for tensor in tensors}
    originals = {id(twins[id(tensor)]): tensor for tensor in tensors}

    def going(value):
        if isinstance(value, torch.device):
            return CPU
        return twins[id(value)] if isinstance(value, Tensor) else value

    def coming(value):
        if not isinstance(value, Tensor):
            return value
        if (original := originals.get(id(value))) is None:
            return _pointed_at(value, torch._C._acc.create_empty_tensor((0,), value.dtype))
        resized = original.shape != value.shape or original.data_ptr() != value.data_ptr()
        return _pointed_at(value, original) if resized else original

    named = {key: _mapped(going, value) for key, value in kwargs.items()}
    if torch.Tag.pointwise in operation.tags:
        operation = operation.overloadpacket  # a number may have come in a tensor's place
    return _mapped(coming, operation(*_mapped(going, args), **named))


def _attend(*args, **kwargs):
    """The CPU's fused attention where no gradient is needed. The plain formula is far slower."""
    attention = torch.ops.aten.scaled_dot_product_attention.default
    if torch.is_grad_enabled() and any(tensor.requires_grad for tensor in _tensors(args)):
        return attention.decompose(*args, **kwargs)
    return _run("attention", attention, *args, **kwargs)


def _check_devices(name, operation, args, kwargs, tensors):
    if kwargs.get("generator") is not None:
        _refuse(RuntimeError, f"{name} on {NAME} was given a generator of the CPU")
    strangers = [tensor for tensor in tensors if tensor.is_cpu]
    if name in INDEXING and not args[0].is_cpu:
        strangers = [value for value in _tensors(args[2:]) if value.is_cpu]
    takes_scalars = torch.Tag.pointwise in operation.tags or name in TAKING_CPU_SCALARS
    for tensor in strangers:
        written = tensor is kwargs.get("out") or (name.endswith("_") and tensor is args[0])
        ignored = name == "cat" and tensor.shape == (0,)
        if not ignored and (tensor.ndim or written or not takes_scalars):
            _refuse(RuntimeError, f"{name} needs one device, but found {NAME} and cpu")


def _check_kernel(name, args):
    if name in PRODUCTS and not (args[0].is_floating_point() or args[0].is_complex()):
        _refuse(RuntimeError, f"CUDA has no {name} for {args[0].dtype}")
    if name in FILTER_RADII:
        scales = (old / new for old, new in zip(args[0].shape[2:], args[1], strict=True))
        down, across = (1 + 2 * math.ceil(FILTER_RADII[name] * max(s, 1)) for s in scales)
        if WARP * across + (WARP + 1) * down > SHARED_FLOATS:
            _refuse(RuntimeError, "CUDA has too little shared memory for so steep a reduction")
    if "adaptive_" in name and name.endswith("pool2d") and _logs and _logs[-1].mps:
        sides = zip(args[0].shape[-2:], args[1], strict=True)
        if any(old % new for old, new in sides):
            _refuse(RuntimeError, "MPS pools only into cells of one size")


def _note_copy(target, source, non_blocking=False):
    if target.is_cpu == source.is_cpu or not target.numel():
        return
    for log in _logs:
        if target.is_cpu:
            log.downloaded += target.nbytes
        else:
            log.uploaded += target.nbytes
    if target.is_cpu or not non_blocking or target.nbytes > STAGED_BYTES:
        _wait("download" if target.is_cpu else "upload", target.nbytes)


def _note_waits(name, operation, args):
    for log in _logs:
        log.operations[str(operation)] += 1
    if name in WAITING:
        _wait("item" if name == "_local_scalar_dense" else name)
    elif name in INDEXING:
        indices = list(_tensors(args[1]))
        value = args[2] if len(args) > 2 else None
        fills = len(indices) == 1 and value is not None and value.numel() == 1  # as masked_fill_
        for index in indices:
            if index.is_cpu:
                index.to(args[0].device)
            elif index.dtype == torch.bool and not fills:
                _wait("mask")


def _wait(cause, size=0):
    for log in _logs:
        log.waits.append(Wait(cause, _line(), size))


def _refuse(error, cause):
    message = f"{cause} ({_line()})"
    for log in _logs:
        log.refusals.append(message)
    raise error(message)


def _numpy(tensor, *, force=False):
    if not (tensor.is_cpu or force):
        _refuse(TypeError, f"Cannot convert a tensor on {NAME} to NumPy")
    return torch._C.TensorBase.numpy(tensor, force=force)


def _backward(*args, backward=torch.autograd.backward, **kwargs):
    """On this thread, since autograd starts none for a device that comes after its first use."""
    with torch.autograd.set_multithreading_enabled(False):
        return backward(*args, **kwargs)


def _line():
    frame = sys._getframe()
    while frame and not frame.f_code.co_filename.startswith(SOURCES):
        frame = frame.f_back
    if frame is None:
        return "outside Loupe"
    return f"{Path(frame.f_code.co_filename).relative_to(ROOT).as_posix()}:{frame.f_lineno}"


def _in_main_memory(tensor):
    if tensor.is_cpu:
        return tensor
    twin = torch.empty(0, dtype=tensor.dtype, device=CPU)
    twin.set_(tensor.untyped_storage().memory, *_layout(tensor))
    torch._C._set_conj(twin, tensor.is_conj())
    torch._C._set_neg(twin, tensor.is_neg())
    return twin


def _pointed_at(twin, tensor):
    """`tensor`, which is on the device, made to stand for the memory of `twin`."""
    if twin.dtype in (torch.float64, torch.complex128) and _logs and _logs[-1].mps:
        _refuse(TypeError, "MPS has no float64")
    set_storage = torch.ops.aten.set_.source_Storage_storage_offset
    set_storage.redispatch(CPU_KERNEL, tensor, _storage_for(twin.untyped_storage()), *_layout(twin))
    return tensor


def _storage_for(memory):
    device = torch.device(NAME, 0)
    storage = torch._C._construct_storage_from_data_pointer(memory.data_ptr(), device, len(memory))
    storage.memory = memory
    _storages.add(storage)
    return storage


def _cloned(storage, clone=torch.UntypedStorage.clone):
    """For `deepcopy`, which would ask for an allocator that the backend does not have."""
    return _storage_for(clone(storage.memory)) if storage.device.type == NAME else clone(storage)


def _layout(tensor):
    return tensor.storage_offset(), tensor.shape, tensor.stride()


def _tensors(values):
    for value in values:
        if isinstance(value, Tensor):
            yield value
        elif isinstance(value, list | tuple):
            yield from _tensors(value)


def _mapped(change, value):
    if isinstance(value, list | tuple):
        items = [_mapped(change, item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return change(value)
