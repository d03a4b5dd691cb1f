"""Whole processes, by the wall clock, against a script (benchmarks/script.py). Synthetic sound."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from amr_desktop.audio import synth
from benchmarks.history import filled
from benchmarks.processes import amr, run, scratch, write_dataset, write_unit
from benchmarks.timing import Row, race

PEER = "librosa and scikit-learn"
_LOAD = "import sys, amr_desktop; amr_desktop.load_model(sys.argv[1])"


def script(*arguments: object) -> Callable[[], str]:
    return partial(run, "-m", "benchmarks.script", *arguments)


def versus(work: str, ours, theirs, target: float, peer: str = PEER, repeats: int = 2) -> Row:
    return race(work, ours, {peer: theirs}, target, repeats, time.perf_counter)


def rows() -> Iterator[Row]:
    with scratch() as folder:
        for topic in (_training, _listening, _experiment, _records):
            yield from topic(folder)


def _training(folder: Path) -> Iterator[Row]:
    small = write_dataset(folder / "small", 2, 5, 48_000)
    large = write_dataset(folder / "large", 2, 250, 16_000)
    # The first run compiles librosa's kernels, and caches them.
    script("train", small, folder / "warm", "gmm", "pump")()
    for dataset, size in ((large, "500 takes at 16 kHz"), (small, "10 takes at 48 kHz")):
        for kind, good in (("mgd", ()), ("knn", ()), ("gmm", ()), ("gmm", ("pump",))):
            model = folder / f"{dataset.name}-{kind}"
            options = ["--classifier", kind, "--preset", "default" if kind == "gmm" else "paper"]
            options += ["--good", *good] if good else []
            ours = amr("train", dataset, "-o", f"{model}.json", *options)
            theirs = script("train", dataset, model, kind, *good)
            yield versus(f"train {kind}{' --good' * len(good)}, {size}", ours, theirs, 1, repeats=1)
    for name in ("small-gmm", "large-knn"):
        path = folder / f"{name}.json"
        work = f"import and load_model, {name[-3:]}, {path.stat().st_size / 1e6:.1f} MB"
        theirs = script("load", folder / name)
        yield versus(work, partial(run, "-c", _LOAD, path), theirs, 1, "a pickle of scikit-learn's")


def _listening(folder: Path) -> Iterator[Row]:
    ours, theirs, csv = folder / "small-gmm.json", folder / "small-gmm", folder / "out.csv"
    for seconds, rate in ((3, 44_100), (60, 96_000), (3600, 16_000)):
        file = write_unit(folder / "sound.wav", seconds, rate)
        pairs = {
            "features": (("--scale", "mel", file, "-o", csv), (file, csv)),
            "classify": ((ours, file), (theirs, file)),
            "timeline": ((ours, file, "-o", csv), (theirs, file, csv)),
        }
        for name, (own, peers) in pairs.items():
            work = f"{name}, {seconds} s at {rate / 1000:g} kHz"
            peer = "librosa" if name == "features" else PEER
            yield versus(work, amr(name, *own), script(name, *peers), 2, peer)
    one = write_unit(folder / "unit.wav", 3, 48_000)
    many = write_dataset(folder / "batch", 1, 100, 48_000, seed=2) / "pump"
    for name, path, size in (
        ("classify", many, "100 files"),
        ("inspect", one, "one file"),
        ("inspect", many, "100 files"),
    ):
        work = f"{name}, {size} of 3 s at 48 kHz"
        yield versus(work, amr(name, ours, path), script(name, theirs, path), 2)


def _experiment(folder: Path) -> Iterator[Row]:
    train, test = (write_dataset(folder / f"{n}", 4, n, 16_000, seed=n) for n in (5, 2))
    noise = folder / "hall.wav"
    soundfile.write(noise, synth.hall(10, np.random.default_rng(0)), synth.RATE)
    ours = amr("experiment", train, test, "--noise", noise, "-o", folder / "report")
    theirs = script("experiment", train, test, noise)
    yield versus("experiment, 4 classes of 7 takes at 16 kHz", ours, theirs, 2, repeats=1)


def _records(folder: Path) -> Iterator[Row]:
    for count, last in ((100, 20), (100_000, 10_000)):
        data, pdf = folder / f"data-{count}", folder / "report.pdf"
        filled(data, count)
        ours, theirs = amr("history", "--data", data, "--last", last), script("history", data, last)
        yield versus(f"history, the last {last} of {count} results", ours, theirs, 1, "sqlite3")
        ours, theirs = amr("report", "--data", data, "-o", pdf), script("report", data, pdf)
        yield versus(f"report as PDF, {count} results", ours, theirs, 1, "sqlite3 and Matplotlib")
