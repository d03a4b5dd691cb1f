"""The steady answer to a running sound. The live window and the timeline both come from here."""

from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.recognition.hearing import Ear, Frames, frames_in
from amr_desktop.core.recognition.recogniser import UNKNOWN, Classification, Opinions, Recogniser

SILENT = -2
"""In place of a class's index."""

_WINDOW_S = 0.7  # of sound behind each opinion
_HOLD_S = 0.2  # for which a new answer must stand
_UNKNOWN_HOLD_S = 0.5  # a window that holds two machines is like neither, so this waits longer
_ODDS_TO_UNSEAT = 2.5
_DOUBT_TO_UNSEAT = 0.5  # how far below 0 the familiarity of the current class may dip


@dataclass(frozen=True, slots=True)
class Change:
    frame: int  # at which the sound itself changed, a little before the answer did
    state: int  # a class's index, UNKNOWN or SILENT


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """What one block added."""

    frames: Frames
    evidence: Floats  # a row for each frame: zeros for one that was not heard
    changes: list[Change]


class Follower:
    """Push blocks of any size. Only a rate too low for the model's band is refused, at once."""

    def __init__(self, recogniser: Recogniser, rate: int) -> None:
        features = recogniser.settings.features
        self._recogniser = recogniser
        self.ear = Ear(features, rate)
        self._window = frames_in(_WINDOW_S, features)
        self._hold = frames_in(_HOLD_S, features)
        self._unknown_hold = frames_in(_UNKNOWN_HOLD_S, features)
        nothing = recogniser.scorer.evidence(np.empty((0, 2, features.filters), np.float32))
        self._recent = np.zeros((self._window, 1 + nothing.shape[1]))  # heard or not; evidence
        self._state = self._rival = SILENT
        self._confirmed = -1  # the last frame that agreed with the state
        self._rival_since = 0
        self._opinions: Opinions | None = None
        self.longest_delay = self._window + 3 * self._unknown_hold  # of a change, in frames

    @property
    def answer(self) -> Classification | None:
        """None while there is silence, NaN, or not yet enough sound."""
        if self._state == SILENT or self._opinions is None:
            return None
        return self._recogniser.classification(self._opinions, self._state)

    def push(self, samples: Samples) -> Step:
        first = self.ear.frames
        frames = self.ear.push(samples)
        rows = np.zeros((len(frames.heard), self._recent.shape[1]))
        if not len(rows):
            return Step(frames, rows[:, 1:], [])
        rows[:, 0] = frames.heard
        rows[frames.heard, 1:] = self._recogniser.scorer.evidence(frames.pairs)
        chain = np.concatenate((self._recent, rows))
        self._recent = chain[-self._window :]
        totals = chain.cumsum(axis=0)
        sums = totals[self._window :] - totals[: -self._window]
        opinions = self._recogniser.judge(sums[:, 1:] / np.maximum(sums[:, :1], 1))
        if sums[-1, 0]:
            self._opinions = opinions
        rivals = np.where(2 * sums[:, 0] > self._window, opinions.named, SILENT)
        return Step(frames, rows[:, 1:], self._follow(rivals.tolist(), opinions, first))

    def _follow(self, rivals: list[int], opinions: Opinions, first: int) -> list[Change]:
        changes = []
        for frame, rival in enumerate(rivals, first):
            if rival == self._state or self._stands(rival, opinions, frame - first):
                self._confirmed, self._rival = frame, self._state
                continue
            if rival != self._rival:
                self._rival, self._rival_since = rival, frame
            hold = self._unknown_hold if rival == UNKNOWN else self._hold
            if frame - self._rival_since + 1 < hold:
                if frame - self._confirmed < 3 * self._unknown_hold:
                    continue
                rival = UNKNOWN  # the old answer is stale, and no new one will settle
            if rival != self._state:
                # The opinion turned about half a window after the sound did.
                turned = (self._confirmed + 1 + self._rival_since - self._window) // 2
                changes.append(Change(max(0, turned), rival))
            self._state, self._confirmed = rival, frame
        return changes

    def _stands(self, rival: int, opinions: Opinions, row: int) -> bool:
        """Whether the current class is still close enough to the rival to be kept."""
        if self._state < 0 or rival == SILENT:
            return False
        shares = opinions.probabilities[row]
        close = shares[opinions.likeliest[row]] < _ODDS_TO_UNSEAT * shares[self._state]
        return bool(close and opinions.familiarity[row] > -_DOUBT_TO_UNSEAT)
