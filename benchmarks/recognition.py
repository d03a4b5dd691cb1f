"""Training and classifying from Python, against librosa and scikit-learn. Synthetic sound."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from amr_desktop.core.recognition.fit import fit_recogniser
from amr_desktop.core.settings import PRESETS, Classifier, Preset
from benchmarks.recognition_peers import Peer, dataset, sound
from benchmarks.timing import Row, bare_fft, race

PEER = "librosa and scikit-learn"
SETTINGS = {
    "mixture": PRESETS[Preset.DEFAULT],
    "MGD": PRESETS[Preset.PAPER],
    "k-NN": replace(PRESETS[Preset.PAPER], classifier=Classifier.KNN),
}
TRAININGS = ((2, 5, 16_000), (2, 5, 48_000), (2, 250, 16_000), (50, 3, 16_000))
SOUNDS = {  # seconds and rate, by the number of classes
    2: ((0.1, 48_000), (3, 16_000), (3, 44_100), (3, 96_000), (3600, 16_000)),
    50: ((0.1, 48_000), (3, 48_000), (60, 44_100)),
}


def rows() -> Iterator[Row]:
    for name, settings in SETTINGS.items():
        for classes, units, rate in TRAININGS:
            takes = dataset(classes, units, rate)
            work = f"train {name}, {classes} classes of {units} units at {rate / 1000:g} kHz"
            peers = {PEER: partial(Peer, takes, settings)}
            repeats = 5 if len(takes) < 100 else 1
            yield race(work, partial(fit_recogniser, takes, settings), peers, 1, repeats)
        for classes, sounds in SOUNDS.items():
            takes = dataset(classes, 2, 16_000)
            recogniser, peer = fit_recogniser(takes, settings)[0], Peer(takes, settings)
            for seconds, rate in sounds:
                samples = sound(1, seconds, rate)
                ours = partial(recogniser.classify, samples, rate)
                theirs = partial(peer.classify, samples, rate)
                assert seconds != 3 or ours().label == theirs() == "01"
                work = f"classify, {name}, {classes} classes, {seconds:g} s at {rate / 1000:g} kHz"
                framing = settings.features.frame_length(rate), settings.features.hop(rate)
                repeats = 15 if seconds < 60 else 3 if seconds < 600 else 1
                yield race(work, ours, {PEER: theirs}, 2, repeats, fft=bare_fft(samples, *framing))
