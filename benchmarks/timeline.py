"""The timeline from Python, against librosa and scikit-learn. Synthetic sound."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

import numpy as np
from scipy.ndimage import uniform_filter1d

from amr_desktop.core.recognition.fit import fit_recogniser
from amr_desktop.core.recognition.follower import Follower
from amr_desktop.core.recognition.recogniser import Recogniser
from amr_desktop.core.recognition.timeline import Timeline
from amr_desktop.core.settings import RecognitionSettings
from benchmarks.recognition_peers import Peer, dataset, sound
from benchmarks.timing import Row, bare_fft, best_times, race

BLOCK = 2**18  # as files are read
CASES = ((2, 3600, 16_000), (2, 60, 44_100), (2, 60, 96_000), (50, 60, 48_000))


def ours(recogniser: Recogniser, samples: np.ndarray, rate: int) -> list[str | None]:
    blocks = (samples[start : start + BLOCK] for start in range(0, len(samples), BLOCK))
    return [event.label for event in Timeline(recogniser, rate).events(blocks)]


def theirs(peer: Peer, samples: np.ndarray, rate: int) -> list[str]:
    named = uniform_filter1d(peer.scores(samples, rate), 14, axis=0).argmax(axis=1)
    return [peer.labels[index] for index, _ in groupby(named)]


def live(recogniser: Recogniser, samples: np.ndarray, rate: int) -> None:
    follower = Follower(recogniser, rate)
    for start in range(0, len(samples), rate // 30):
        follower.push(samples[start : start + rate // 30])
        _ = follower.answer


def rows() -> Iterator[Row]:
    for classes, seconds, rate in CASES:
        takes = dataset(classes, 2, 16_000)
        recogniser = fit_recogniser(takes, RecognitionSettings())[0]
        peer = Peer(takes, RecognitionSettings())
        minute = np.concatenate([sound(kind, 30, rate) for kind in (0, 1)])
        assert ours(recogniser, minute, rate) == theirs(peer, minute, rate) == ["00", "01"]
        samples = np.tile(minute, seconds // 60)
        work = f"{classes} classes, {seconds} s at {rate / 1000:g} kHz"
        peers = {"librosa and scikit-learn": partial(theirs, peer, samples, rate)}
        run = partial(ours, recogniser, samples, rate)
        features = recogniser.settings.features
        fft = bare_fft(samples, features.frame_length(rate), features.hop(rate))
        yield race(f"timeline, {work}", run, peers, 2, 5 if seconds < 600 else 1, fft=fft)
        if rate == 48_000:
            spent_s = best_times({"": partial(live, recogniser, minute, rate)}, 1)[""]
            yield Row(f"live answer, {work}", "the sound's length", spent_s, 60, 30)
