"""Time and memory as the input grows. Synthetic sound at 48 kHz.

Time is taken inside Python, where the cost of starting cannot hide growth. Memory is the peak
resident size of the whole process.
"""

from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path

from amr_desktop.cli import application
from amr_desktop.storage.files import bundled
from benchmarks.processes import peak_bytes, scratch, write_dataset, write_unit
from benchmarks.timing import Row, best_times

RATE = 48_000
MODEL = bundled("models", "demo-pump.json")


def commands(file: Path) -> dict[str, tuple[object, ...]]:
    output = ("-o", file.with_suffix(".csv"))
    return {
        "features": ("features", file, *output),
        "classify": ("classify", MODEL, file),
        "timeline": ("timeline", MODEL, file, *output),
        "inspect": ("inspect", MODEL, file),
    }


def _in_process(command: tuple[object, ...]) -> None:
    arguments = list(map(str, command))
    with redirect_stdout(StringIO()):
        assert not application(arguments)(arguments, standalone_mode=False)


def _tenfold(work: str, small: tuple[object, ...], large: tuple[object, ...], repeats: int) -> Row:
    runs = {"small": partial(_in_process, small), "large": partial(_in_process, large)}
    times = best_times(runs, repeats)
    return Row(work, "11 times a tenth of it", times["large"], 11 * times["small"], 1)


def rows() -> Iterator[Row]:
    with scratch() as folder:
        minute, tenth, hour = (
            commands(write_unit(folder / f"{seconds}.wav", seconds, RATE))
            for seconds in (60, 360, 3600)
        )
        for name in ("features", "classify", "timeline"):
            yield _tenfold(f"{name}, an hour", tenth[name], hour[name], 2)
        few, many = (write_dataset(folder / f"{units}", 1, units, RATE) for units in (20, 200))
        for name, options in {"train": (), "train --good": ("--good", "pump")}.items():
            small, large = (
                ("train", each, "-o", folder / "m.json", *options) for each in (few, many)
            )
            yield _tenfold(f"{name}, 200 units", small, large, 2)
        for name in hour:
            peaks = peak_bytes(*hour[name]), peak_bytes(*minute[name])
            work = f"{name}, peak memory for an hour"
            yield Row(work, "a minute", *peaks, 0.95, lambda size: f"{size / 1e6:.0f} MB")
