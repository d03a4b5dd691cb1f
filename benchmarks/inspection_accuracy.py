"""`python -m benchmarks.inspection_accuracy [faults] [seeded] [false-rejects] [--no-peers]`

Prints the tables of docs/inspection-accuracy.md.
"""

import sys
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from amr_desktop.audio import synth
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.evaluation import abnormality, auc_percent
from amr_desktop.core.inspection.fit import fit_inspector
from amr_desktop.core.inspection.inspector import Inspector
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.settings import InspectionSettings
from amr_desktop.core.take import Take
from benchmarks import inspection_peers as peers
from benchmarks.inspection_products import PRODUCTS, Product, demo
from benchmarks.inspection_tasks import LEVELS_DB, RATE, cuts, fan_splits, motor_splits, seeded
from benchmarks.timing import recordings

Trainer = Callable[[list[Take]], peers.Scorer]

UNITS: dict[str, Callable[[Take], str]] = {
    "motor": lambda take: take.unit,
    "recording": lambda take: take.name.partition("@")[0],
    "cut": lambda take: take.name,
}


def trained(takes: list[Take], unit: str = "motor", seconds: float | None = None) -> Inspector:
    relabelled = [replace(take, unit=UNITS[unit](take)) for take in takes]
    return fit_inspector(relabelled, InspectionSettings(good="good", seconds=seconds))[0]


def ours(takes: list[Take]) -> peers.Scorer:
    inspector = trained(takes)
    return lambda cut: abnormality(inspector.inspect(cut, RATE))


def peer_trainers() -> dict[str, Trainer]:
    if "--no-peers" in sys.argv:
        return {}
    return {
        "The paper's Gaussian": lambda ts: peers.paper_gaussian([t.samples for t in ts], RATE),
        "Autoencoder": lambda ts: peers.autoencoder([t.samples for t in ts], RATE),
    }


def row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in cells), "|")


def real_faults() -> None:
    for equal_rms in (False, True):
        motors = cuts(recordings() / "motors", equal_rms=equal_rms)
        faults = [[t for t in motors if t.label == label] for label in ("propeller", "bearing")]
        print(f"\nReal faults{', at equal RMS' * equal_rms}\n")
        row("Method", "Propeller", "Bearing", "Mean AUC", "Misses", "False rejects", "INVALID")
        for unit in UNITS:
            aucs, counts = [], np.zeros((4, 2), int)
            for train, test in motor_splits(motors):
                inspector = trained(train, unit)
                good, *bad = (
                    [inspector.inspect(t.samples, RATE) for t in ts] for ts in (test, *faults)
                )
                ranks = [list(map(abnormality, results)) for results in (good, *bad)]
                aucs.append([auc_percent(ranks[0], each) for each in ranks[1:]])
                asked = (bad[0] + bad[1], good, good, bad[0] + bad[1])
                wrong = (Verdict.PASS, Verdict.FAIL, Verdict.INVALID, Verdict.INVALID)
                counts += [
                    (sum(r.verdict == verdict for r in results), len(results))
                    for results, verdict in zip(asked, wrong, strict=True)
                ]
            shares = [f"{count} of {total}" for count, total in counts]
            invalid = f"{counts[2, 0]} good, {counts[3, 0]} faulty"
            row(f"Ours, a unit is a {unit}", *np.mean(aucs, 0), np.mean(aucs), *shares[:2], invalid)
        for name, trainer in peer_trainers().items():
            aucs = []
            for train, test in motor_splits(motors):
                score = trainer(train)
                good, *bad = ([score(t.samples) for t in ts] for ts in (test, *faults))
                aucs.append([auc_percent(good, each) for each in bad])
            row(name, *np.mean(aucs, 0), np.mean(aucs), "", "", "")


def seeded_defects() -> None:
    splits = fan_splits(cuts(recordings() / "fans"))
    print("\nThe faintest defect with an AUC of 95, and the AUC there and 3 dB fainter\n")
    row("Method", *Defect)
    for name, trainer in {"Ours": ours, **peer_trainers()}.items():
        scorers = [(trainer(train), test) for train, test in splits]
        row(name, *(faintest(scorers, kind) for kind in Defect))

    print("\nThe first reason of each FAIL, from -6 dB down\n")
    row("Defect", "Failed", "Right kind, %", "Right kind and frequency within 2 %, %")
    inspectors = [(trained(train), test) for train, test in splits]
    for kind in Defect:
        named = [
            (reason.code == kind, abs((reason.hz or 0) / hz - 1) <= 0.02)
            for inspector, test in inspectors
            for level_db in LEVELS_DB[2:12]
            for sound, hz in seeded(test, kind, level_db, draws=1)
            if (result := inspector.inspect(sound, RATE)).verdict == Verdict.FAIL
            for reason in result.reasons[:1]
        ]
        right = np.array(named)
        exact = "" if kind == Defect.HISS else 100 * right.all(axis=1).mean()
        row(kind, len(right), 100 * right[:, 0].mean(), exact)


def faintest(scorers: list[tuple[peers.Scorer, list[Take]]], kind: Defect) -> str:
    goods = [[score(take.samples) for take in test] for score, test in scorers]
    found = "none"
    for level_db in LEVELS_DB:
        auc = np.mean(
            [
                auc_percent(good, [score(sound) for sound, _ in seeded(test, kind, level_db, 4)])
                for good, (score, test) in zip(goods, scorers, strict=True)
            ]
        )
        if auc < 95:
            return f"{found}{auc:.1f})" if level_db else found
        found = f"{level_db} dB ({auc:.1f}, "
    return f"{LEVELS_DB[-1]} dB or fainter"


def false_rejects_percent(product: Product, units: int = 50) -> tuple[float, float, float]:
    """Over twenty trainings: new good units that fail or are INVALID, and takes left out."""
    rng = np.random.default_rng(100 + units)
    verdicts, left_out = [], 0
    for _ in range(20):
        takes = [Take(str(n), "good", str(n), product(rng), synth.RATE) for n in range(units)]
        inspector = trained(takes)
        left_out += len(inspector.left_out)
        verdicts += [inspector.inspect(product(rng), synth.RATE).verdict for _ in range(75)]
    failed, invalid = (verdicts.count(v) / len(verdicts) for v in (Verdict.FAIL, Verdict.INVALID))
    return 100 * failed, 100 * invalid, 100 * left_out / (20 * units)


def false_rejects() -> None:
    print("\nNew good units, with the limit set for 2 %\n")
    row("Synthetic product", "Units", "FAIL, %", "INVALID, %", "Training takes left out, %")
    for name, product in PRODUCTS.items():
        for units in (50, 20) if product is demo else (50,):
            row(name, units, *false_rejects_percent(product, units))


def main() -> None:
    tables = {"faults": real_faults, "seeded": seeded_defects, "false-rejects": false_rejects}
    for name in [word for word in sys.argv[1:] if word != "--no-peers"] or tables:
        tables[name]()


if __name__ == "__main__":
    main()
