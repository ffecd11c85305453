"""What the command may do only to a process of its own."""

import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from .status import NOT_DONE

# Python's 700 makes it search PyTorch's modules for garbage again and again while they load.
NEW_OBJECTS_A_COLLECTION = 100_000


@contextmanager
def owned() -> Iterator[None]:
    gc.set_threshold(NEW_OBJECTS_A_COLLECTION)
    # `kill` and `timeout` stop it as Ctrl-C does: no scratch file stays, and no run on a server.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except BrokenPipeError:  # as after `loupe models | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(NOT_DONE) from None
    finally:
        gc.freeze()  # or Python searches them all once more on its way out
