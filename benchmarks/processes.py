"""Whole processes, and the synthetic files that they work on."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from amr_desktop.audio import synth
from amr_desktop.core.sound import resample

_ROOT = Path(__file__).parents[1]
# An installed program has its bytecode. Without it, the peers' many modules would suffer most.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A child's peak starts at its parent's size, so a small process stands between.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def run(*arguments: object, **options) -> str:
    """What Python prints when it is run with these arguments."""
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=_ROOT, capture_output=True, encoding="utf-8", **options)
    failed_unit = (
        done.returncode == 1 and ": FAIL" in done.stdout and "Traceback" not in done.stderr
    )
    assert done.returncode == 0 or failed_unit, f"{command}\n{done.stdout[-500:]}{done.stderr}"
    return done.stdout


def amr(*arguments: object, **options) -> Callable[[], str]:
    return partial(run, "-m", "amr_desktop", *arguments, **options)


def peak_bytes(*arguments: object) -> int:
    """The most resident memory that this `amr` command ever holds, on Linux."""
    return 1024 * int(run("-c", _PEAK, sys.executable, "-m", "amr_desktop", *arguments))


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="bench") as folder:
        yield Path(folder)


def write_unit(path: Path, seconds: float, rate: int, machine=synth.PUMP, seed: int = 0) -> Path:
    """A 16-bit WAV of a simulated machine. Beyond ten seconds, the sound repeats."""
    sound = synth.demo_unit(machine, min(seconds, 10), np.random.default_rng(seed))
    steps = np.rint(resample(sound, synth.RATE, rate) * 32_767).astype(np.int16)
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, np.resize(steps, round(seconds * rate)), rate)
    return path


def write_dataset(folder: Path, classes: int, units: int, rate: int, seed: int = 1) -> Path:
    """Takes of 3 s. The first class is the pump."""
    machines = [synth.PUMP, *(each for each in synth.MACHINES if each != synth.PUMP)]
    for machine in machines[:classes]:
        for unit in range(units):
            write_unit(folder / machine.name / f"{unit}.wav", 3, rate, machine, 1000 * seed + unit)
    return folder
