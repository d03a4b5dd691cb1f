"""The experiment's results as CSV."""

from pathlib import Path

from amr_desktop.core.recognition.experiment import TIMED_FRAMES, Experiment
from amr_desktop.core.recognition.grid import Cell
from amr_desktop.storage.tables import write_csv

_SETTING = ("scale", "filters", "classifier", "snr_db")


def _setting(cell: Cell) -> tuple[object, ...]:
    return cell.features.scale, cell.features.filters, cell.classifier, cell.snr_db


def _percent(share: float) -> float:
    return round(100 * float(share), 2)


def write_tables(experiment: Experiment, folder: Path) -> None:
    cells = experiment.grid + experiment.default
    write_csv(
        folder / "accuracy.csv",
        (*_SETTING, "frames_right_percent", "seconds_right_percent"),
        ((*_setting(c), _percent(c.frames.accuracy), _percent(c.seconds.accuracy)) for c in cells),
    )
    write_csv(
        folder / "confusion.csv",
        (*_SETTING, "class", "named", "frames_percent"),
        (
            (*_setting(cell), cell.frames.labels[row], named, _percent(share))
            for cell in cells
            for row, shares in zip(
                cell.frames.tested, cell.frames.shares[cell.frames.tested].tolist(), strict=True
            )
            for named, share in zip(cell.frames.labels, shares, strict=True)
        ),
    )
    write_csv(
        folder / "neighbours.csv",
        ("k", "snr_db", "frames_right_percent", f"ms_for_{TIMED_FRAMES}_frames"),
        (
            (sweep.k, snr_db, _percent(right), round(sweep.ms, 2))
            for sweep in experiment.sweep
            for snr_db, right in zip(experiment.snrs_db, sweep.frames_right, strict=True)
        ),
    )
