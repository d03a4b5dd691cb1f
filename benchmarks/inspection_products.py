"""Synthetic products whose units vary in different ways. They test calibration, not accuracy."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from amr_desktop.audio import synth
from amr_desktop.core.arrays import Samples

Product = Callable[[np.random.Generator], Samples]
"""Makes a new good unit, at `synth.RATE`."""

SECONDS = 3.0


def demo(rng: np.random.Generator) -> Samples:
    return synth.demo_unit(synth.PUMP, SECONDS, rng)


def heavy_tailed(rng: np.random.Generator) -> Samples:
    """Speed and level follow Student's t, so that a few good units are far from the rest."""
    speed, gain_db = 1 + 0.015 * rng.standard_t(4), rng.standard_t(4)
    drill = synth.MACHINES[1]
    unit = replace(drill, shaft_hz=drill.shaft_hz * speed, level_db=drill.level_db + gain_db)
    return synth.demo_unit(unit, SECONDS, rng)


def two_suppliers(rng: np.random.Generator) -> Samples:
    """One unit in three runs 8 % faster and 2 dB louder."""
    other = replace(synth.PUMP, shaft_hz=52.4, level_db=synth.PUMP.level_db + 2)
    return synth.demo_unit(other if rng.random() < 1 / 3 else synth.PUMP, SECONDS, rng)


def reversing(rng: np.random.Generator, defect: synth.Defect | None = None) -> Samples:
    """Forward, a pause and reverse, with loose timing, at -66 dBFS in 16 bits."""
    geared = synth.Machine("geared", 310, 32, ((900, 6), (9900, 35)), 0.5, 0.1, -66)
    forward = synth.running(geared, SECONDS, rng, defect)
    reverse = synth.running(replace(geared, shaft_hz=290, level_db=-68), SECONDS, rng, defect)
    time = np.arange(len(forward)) / synth.RATE
    edges = rng.uniform((0.05, 1.15, 1.65, 2.7), (0.3, 1.35, 1.85, 2.9))
    on, off, back, end = (np.clip((time - edge) / 0.04, 0, 1) for edge in edges)
    hall = synth.hall(SECONDS, rng) * 10 ** ((-84 - synth.HALL_DB) / 20)
    sound = forward * (on - off) + reverse * (back - end) + hall
    return np.asarray(np.round(sound * 2**15) / 2**15, np.float32)


def ticking(rng: np.random.Generator) -> Samples:
    """A ratchet that ticks loudly by design, about three times a second."""
    hum = synth.running(synth.MACHINES[2], SECONDS, rng)
    hit = rng.standard_normal(1500) * np.exp(-np.arange(1500) / 200)
    for start in np.arange(rng.uniform(0, 15_000), len(hum) - 1500, rng.normal(16_000, 300)):
        hum[int(start) :][:1500] += (0.15 * rng.lognormal(0, 0.1) * hit).astype(np.float32)
    return hum / 4 + synth.hall(SECONDS, rng) / 4


PRODUCTS: dict[str, Product] = {
    "The demo pump": demo,
    "Heavy-tailed speed and level": heavy_tailed,
    "Two suppliers": two_suppliers,
    "Forward, pause, reverse at -66 dBFS": reversing,
    "Ticks by design": ticking,
}
