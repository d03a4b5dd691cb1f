"""A folder of files on two cores, against the same command held to one. Whole processes."""

import os
import time
from collections.abc import Iterator
from functools import partial

from amr_desktop.storage.files import bundled
from benchmarks.processes import amr, scratch, write_unit
from benchmarks.timing import Row, race

MODEL = bundled("models", "demo-pump.json")
CASES = (  # the command, how many files, and how many seconds each
    ("classify", 6000, 3),
    ("classify", 20, 600),
    ("inspect", 2000, 3),
    ("inspect", 200, 3),
)


def rows() -> Iterator[Row]:
    cores = sorted(os.sched_getaffinity(0))
    for command, count, seconds in CASES:
        with scratch() as folder:
            first = write_unit(folder / "0.wav", seconds, 48_000)
            for number in range(1, count):
                (folder / f"{number}.wav").hardlink_to(first)
            one, two = (
                amr(command, MODEL, folder, preexec_fn=partial(os.sched_setaffinity, 0, cores[:n]))
                for n in (1, 2)
            )
            work = f"{command}, {count} files of {seconds} s at 48 kHz"
            yield race(work, two, {"one core": one}, 1.7, 1, time.perf_counter)
