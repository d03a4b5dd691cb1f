"""Working through many files on all cores, where one bad file does not stop the rest."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from amr_desktop.cli.process import tune
from amr_desktop.core.errors import AmrError
from amr_desktop.storage.dataset import sound_files

# Threads start at once, but share the interpreter's lock. It takes this many files to repay the
# start of a process: few for a fork, which imports nothing, but is safe only on Linux.
START_METHOD, FILES_A_PROCESS = ("fork", 8) if sys.platform == "linux" else ("spawn", 250)
_MOST_WORKERS = 32  # Windows can wait on only 61 processes
_FILES_AT_ONCE = 16
_SHARES_A_PROCESS = 16  # a small batch is cut finer, so that the processes finish together

Result = TypeVar("Result")
_work: Callable[[Path], Any]  # in a worker process


def each_file(
    paths: list[Path], work: Callable[[Path], Result]
) -> Iterator[tuple[Path, Result | AmrError]]:
    """Each sound file in order, with its result or with what was wrong with it.

    The work and its results must be picklable.
    """
    files = sound_files(paths)
    if not any(file.exists() for file in files):
        names = ", ".join(f'"{path}"' for path in paths)
        raise AmrError(f"There are no sound files at {names}.")
    attempt, most = partial(_attempt, work), min(cores(), _MOST_WORKERS)
    processes = min(most, len(files) // FILES_A_PROCESS)
    spread = partial(_in_processes, processes) if processes > 1 else partial(_in_threads, most)
    with closing(spread(attempt, files)) as results:
        yield from zip(files, results, strict=True)


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _attempt(work: Callable[[Path], Result], file: Path) -> Result | AmrError:
    try:
        return work(file)
    except AmrError as error:
        return error


def _in_threads(
    count: int, work: Callable[[Path], Result], files: list[Path]
) -> Generator[Result, None, None]:
    pool = ThreadPoolExecutor(count)
    try:
        yield from pool.map(work, files)
    finally:
        pool.shutdown(cancel_futures=True)


def _in_processes(
    count: int, work: Callable[[Path], Result], files: list[Path]
) -> Generator[Result, None, None]:
    import pickle
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    context = get_context(START_METHOD)
    pool = ProcessPoolExecutor(count, context, _start_worker, (pickle.dumps(work),))
    size = min(_FILES_AT_ONCE, 1 + len(files) // (_SHARES_A_PROCESS * count))
    try:
        # Not `map`: in Python 3.11, its cancelling trips up a pool that has lost a worker.
        starts = range(0, len(files), size)
        shares = deque(pool.submit(_work_on, files[n : n + size]) for n in starts)
        while shares:
            yield from shares.popleft().result()
    except BrokenExecutor:
        raise AmrError(
            "A worker process was ended, perhaps for lack of memory. The files after the last "
            "one printed have no result. Run the command again on those."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(pickled: bytes) -> None:
    """The work comes as bytes, or the next worker would have to wait for this one's imports."""
    import pickle
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _work
    tune()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=end_with_parent, daemon=True).start()
    _work = pickle.loads(pickled)


def _work_on(files: list[Path]) -> list[Any]:
    return [_work(file) for file in files]
