"""Synthetic machines for the demo line. They show the product, and support no accuracy claim.

Every sound is periodic in its own length, so the demo line can loop it without a click.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from amr_desktop.core.arrays import Floats, Samples
from amr_desktop.core.inspection.defects import Defect, add_defect
from amr_desktop.core.take import BACKGROUND, Take

RATE = 48_000
HALL_DB = -48.0
DEFECT_DB = {Defect.WHINE: -14.0, Defect.TICK: -12.0, Defect.HISS: -8.0, Defect.WOBBLE: -10.0}
_TABLE = 4096  # points in one turn of the shaft


@dataclass(frozen=True, slots=True)
class Machine:
    name: str
    shaft_hz: float
    blades: int  # every such harmonic of the shaft stands out
    resonances: tuple[tuple[float, float], ...]  # of its housing: Hz, and gain in dB
    tonal: float  # the share of its power that is in harmonics
    pulsing: float  # how deeply the noise throbs with each turn
    level_db: float


PUMP = Machine("pump", 48.5, 6, ((420, 9), (1500, 12), (3800, 7)), 0.45, 0.15, -27)
MACHINES = (
    Machine("compressor", 24.5, 2, ((160, 14), (700, 8), (2400, 5)), 0.4, 0.6, -24),
    Machine("drill", 210.0, 4, ((1100, 8), (2900, 15), (6200, 12)), 0.6, 0.1, -25),
    Machine("fan", 23.5, 7, ((260, 12), (900, 6)), 0.2, 0.05, -29),
    Machine("grinder", 165.0, 2, ((2200, 9), (4700, 19), (7600, 17)), 0.2, 0.2, -23),
    PUMP,
)


def running(
    machine: Machine, seconds: float, rng: np.random.Generator, defect: Defect | None = None
) -> Samples:
    """A new unit of this machine, a little unlike every other, without the hall."""
    count = round(seconds * RATE)
    resonances = [
        (hz * rng.normal(1, 0.015), gain_db + rng.normal(0, 0.5))
        for hz, gain_db in machine.resonances
    ]
    turns = round(machine.shaft_hz * rng.normal(1, 0.006) * seconds)
    loop = np.arange(count) / count
    wander = 0.02 * np.sin(2 * np.pi * (max(1, round(seconds / 2)) * loop + rng.random()))
    angle = (turns * loop + wander) % 1

    orders = np.arange(1, int(9000 * seconds / turns))
    heights = _housing(orders * turns / seconds, resonances) / orders**0.5
    heights *= np.where(orders % machine.blades, 0.3, 1) * rng.lognormal(0, 0.08, len(orders))
    phases = np.exp(2j * np.pi * rng.random(len(orders)))
    turn = np.fft.irfft(np.append(0, heights * phases), _TABLE)
    harmonics = np.interp(angle * _TABLE, np.arange(_TABLE + 1), np.append(turn, turn[0]))

    noise = _noise(count, resonances, rng) * (1 + machine.pulsing * np.cos(2 * np.pi * angle))
    sound = _scaled(harmonics, 0) * machine.tonal**0.5 + noise * (1 - machine.tonal) ** 0.5
    sound = _scaled(sound, machine.level_db + rng.normal(0, 0.5))
    return add_defect(sound, RATE, defect, DEFECT_DB[defect], rng) if defect else sound


def hall(seconds: float, rng: np.random.Generator) -> Samples:
    return _scaled(_noise(round(seconds * RATE), [(90, 10), (350, 5)], rng), HALL_DB)


def demo_unit(
    machine: Machine, seconds: float, rng: np.random.Generator, defect: Defect | None = None
) -> Samples:
    """A new unit as the demo line's microphone hears it, at `RATE`."""
    return running(machine, seconds, rng, defect) + hall(seconds, rng)


def demo_takes(
    *, faults: bool = False, units: int = 20, seconds: float = 3.0, seed: int = 0
) -> Iterator[Take]:
    """The hall, and units of each machine or, with `faults`, good and faulty pumps."""
    rng = np.random.default_rng(seed)
    classes: list[tuple[str, Machine, Defect | None, int]]
    if faults:
        classes = [("good", PUMP, None, units)]
        classes += [(defect.value, PUMP, defect, max(3, units // 5)) for defect in Defect]
    else:
        classes = [(machine.name, machine, None, units) for machine in MACHINES]
    name = "synthetic-hall"
    yield Take(f"{BACKGROUND}/{name}", BACKGROUND, name, hall(15, rng), RATE)
    for label, machine, defect, count in classes:
        for number in range(1, count + 1):
            name = f"synthetic-{number:03}"
            yield Take(
                f"{label}/{name}", label, name, demo_unit(machine, seconds, rng, defect), RATE
            )


def _housing(hz: Floats, resonances: list[tuple[float, float]]) -> Floats:
    octaves = np.log2(np.maximum(hz, 1))
    gain_db = -3.5 * np.abs(octaves - np.log2(80))
    for centre_hz, height_db in resonances:
        gain_db += height_db / (1 + ((octaves - np.log2(centre_hz)) / 0.3) ** 2)
    gain: Floats = 10 ** (gain_db / 20)
    return gain


def _noise(count: int, resonances: list[tuple[float, float]], rng: np.random.Generator) -> Samples:
    hz = np.fft.rfftfreq(count, 1 / RATE).astype(np.float32)
    white = rng.standard_normal(2 * len(hz), np.float32).view(np.complex64)
    return _scaled(np.fft.irfft(white * _housing(hz, resonances), count), 0)


def _scaled(sound: Floats, level_db: float) -> Samples:
    return np.asarray(sound * (10 ** (level_db / 20) / sound.std()), np.float32)
