"""Setting up a process that is ours alone. Importing the package changes none of this."""

import atexit
import gc
import os


def tune() -> None:
    # The matrices are small: BLAS threads would only take the core that the audio needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Else pydantic reads every installed package's metadata, and runs any plugin that it finds.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # glibc keeps freed memory for reuse up to the size of the largest block yet freed. Without
    # this one, every block of sound gets fresh pages, which takes a third of a long file's time.
    bytes(16 * 2**20)
    # Imports make objects that all live to the end, so looking for garbage in them is wasted.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
