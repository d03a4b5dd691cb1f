"""What the live panes draw. It is computed on the listener's thread, and only drawn on Qt's."""

from collections import deque
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from amr_desktop.audio.source import Block, Trouble
from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.errors import AmrError, SoundError
from amr_desktop.core.fcc import cepstra
from amr_desktop.core.filter_bank import FilterBank, edges_hz, filter_bank
from amr_desktop.core.origin import Input
from amr_desktop.core.recognition.follower import Follower
from amr_desktop.core.recognition.recogniser import Classification, Recogniser
from amr_desktop.core.settings import FccSettings, RecognitionSettings, Scale
from amr_desktop.core.sound import FULL_SCALE, SILENCE_DB, rms_db
from amr_desktop.core.spectrum import Framer, magnitudes

SPAN_S = 10
COLUMNS = 300
FLOOR_DB = -170  # of shade 0 in the spectrogram; shade 255 is full scale
_ROWS = 200
_TOP_HZ = 16_000
_SPECTRUM_S = 0.05
_LEVEL_COLUMNS, _PEAK_COLUMNS, _CLIP_COLUMNS = 4, 30, 60

Shades = NDArray[np.uint8]


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot:
    """The last `SPAN_S` seconds. Each picture has a row for each column of time, oldest first."""

    spectrogram: Shades = field(default_factory=lambda: np.zeros((COLUMNS, _ROWS), np.uint8))
    edges_hz: Floats = field(default_factory=lambda: _row_edges_hz(2 * _TOP_HZ))
    fcc: Shades = field(default_factory=lambda: np.zeros((COLUMNS, 12), np.uint8))
    strip: tuple[str | None, ...] = ("",) * COLUMNS  # None is unknown, and "" is no answer
    level_db: float = SILENCE_DB
    peak_db: float = SILENCE_DB
    clipping: bool = False
    hearing: bool = False
    answer: Classification | None = None
    problem: str | None = None  # why the model cannot follow this source


def fcc_shade(coefficients: ArrayLike) -> Shades:
    """From 1 to 255, compressed: the first coefficients are ten times the size of the last."""
    shade = 128 + 127 / np.arcsinh(32) * np.arcsinh(np.divide(coefficients, 2))
    return np.asarray(shade.clip(1, 255), np.uint8)


def _row_edges_hz(rate: int) -> Floats:
    top_hz = min(_TOP_HZ, rate / 2)
    return edges_hz(FccSettings(scale=Scale.MEL, filters=_ROWS - 1, low_hz=0, high_hz=top_hz))


class Monitor:
    """An ear. Any thread may read `snapshot`, and set `recogniser` and `resting`."""

    def __init__(self) -> None:
        self.snapshot = Snapshot()
        self.recogniser: Recogniser | None = None
        self.resting = False  # nobody is looking, so do no work
        self._view: _View | None = None

    def hear(self, block: Block) -> None:
        view, recogniser = self._view, self.recogniser
        if self.resting:
            self._view, self.snapshot = None, Snapshot() if view else self.snapshot
            return
        if view is None or view.input != block.input or view.recogniser is not recogniser:
            view = self._view = _View(block.input, recogniser)
            self.snapshot = view.restart(self.snapshot)
        self.snapshot = view.advance(self.snapshot, block.samples)

    def miss(self, trouble: Trouble) -> None:
        self._view = None  # an answer must not outlive the sound that it was about
        if self.snapshot.hearing:
            old = self.snapshot
            self.snapshot = Snapshot(old.spectrogram, old.edges_hz, old.fcc, old.strip)


class _View:
    """One input, seen through one model."""

    def __init__(self, heard: Input, recogniser: Recogniser | None) -> None:
        self.input, self.recogniser = heard, recogniser
        self._features = (recogniser.settings if recogniser else RecognitionSettings()).features
        self._bank: FilterBank | None = None
        self._follower: Follower | None = None
        self._problem = None
        try:
            self._bank = filter_bank(self._features, heard.rate)
            self._follower = Follower(recogniser, heard.rate) if recogniser else None
        except AmrError as error:
            named = error.named(heard.name) if isinstance(error, SoundError) else error
            self._problem = str(named) if recogniser else None
        self._length = round(_SPECTRUM_S * heard.rate)
        self._fcc_length = self._features.frame_length(heard.rate)
        hop = round(SPAN_S / COLUMNS * heard.rate)
        self._framer = Framer(max(self._length, self._fcc_length), hop)
        self._edges_hz = _row_edges_hz(heard.rate)
        self._first_bins = np.rint(self._edges_hz * self._length / heard.rate).astype(int)
        self._levels_db: deque[float] = deque(maxlen=_LEVEL_COLUMNS)
        self._peaks: deque[float] = deque(maxlen=_CLIP_COLUMNS)

    def restart(self, old: Snapshot) -> Snapshot:
        """Keep the spectrogram where it still has the same axis. The rest was another model's."""
        fcc = np.zeros((COLUMNS, self._features.width), np.uint8)
        new = Snapshot(edges_hz=self._edges_hz, fcc=fcc, hearing=True, problem=self._problem)
        same_axis = old.edges_hz[-1] == self._edges_hz[-1]
        return replace(new, spectrogram=old.spectrogram) if same_axis else new

    def advance(self, old: Snapshot, samples: Samples) -> Snapshot:
        if self._follower:
            self._follower.push(samples)
        answer = self._follower.answer if self._follower else None
        frames = self._framer.push(np.nan_to_num(samples).clip(-4, 4))[-COLUMNS:]
        if not len(frames):
            return old
        latest = frames[:, -self._length :]
        self._levels_db.extend(map(rms_db, latest[-_LEVEL_COLUMNS:]))
        self._peaks.extend(np.abs(latest).max(axis=1).tolist())
        peak = max(list(self._peaks)[-_PEAK_COLUMNS:])
        return replace(
            old,
            spectrogram=_scrolled(old.spectrogram, self._spectrum_shades(latest)),
            fcc=_scrolled(old.fcc, self._fcc_shades(frames)),
            strip=old.strip[len(frames) :] + (answer.label if answer else "",) * len(frames),
            level_db=max(self._levels_db),
            peak_db=float(20 * np.log10(peak)) if peak else SILENCE_DB,
            clipping=max(self._peaks) >= FULL_SCALE,
            answer=answer,
        )

    def _spectrum_shades(self, frames: Floats) -> Shades:
        spectrum = magnitudes(frames, slice(self._first_bins[-1] + 1))
        rows = np.maximum.reduceat(spectrum, self._first_bins[:-1], axis=1)  # tones stay visible
        # A full-scale sine has a magnitude of half the Hamming window's mean.
        level_db = 20 * np.log10(np.maximum(rows / 0.27, 1e-12))
        return np.asarray((255 * (1 - level_db / FLOOR_DB)).clip(0, 255), np.uint8)

    def _fcc_shades(self, frames: Floats) -> Shades:
        if self._bank is None:
            return np.zeros((len(frames), self._features.width), np.uint8)
        bands = magnitudes(frames[:, -self._fcc_length :], self._bank.bins) @ self._bank.weights
        return fcc_shade(cepstra(bands, self._features.width))


def _scrolled(picture: Shades, columns: Shades) -> Shades:
    return np.concatenate((picture[len(columns) :], columns))
