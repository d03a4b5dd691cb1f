"""The experiment's report: one HTML file that needs nothing else."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import product
from pathlib import Path
from statistics import fmean

from amr_desktop.core.recognition.confusion import Confusion
from amr_desktop.core.recognition.experiment import KS, TIMED_FRAMES, Experiment
from amr_desktop.core.recognition.grid import FILTER_COUNTS, PAPER, Cell
from amr_desktop.core.recognition.noise import DRAWS
from amr_desktop.core.settings import Classifier, Scale
from amr_desktop.reports import svg
from amr_desktop.storage.files import write_bytes

_NAMES = {Classifier.MGD: "MGD", Classifier.KNN: "k-NN"}
_COLOURS = {Scale.LINEAR: "#0072b2", Scale.MEL: "#d55e00", Scale.LOG: "#009e73"}
_METHODS = tuple(product(Scale, _NAMES))
_QUOTED = {
    7: (98.92, 97.46, 81.54, 83.72, 83.04, 75.74),
    2: (79.74, 71.03, 64.32, 59.08, 54.98, 54.03),
}
_RIGHT = "Frames right, %"
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1d232a; background: #fff;
  max-width: 1020px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 1.6em; font-size: 1.2em } svg { break-inside: avoid }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: .6em 0 }
td, th { padding: .2em .7em; text-align: right; border-bottom: 1px solid #d9dde2 }
th:first-child, caption { text-align: left } caption { font-weight: 600 }
.matrix { display: inline-table; vertical-align: top; font-size: 11px; margin-right: 2em }
.matrix td, .matrix th { padding: .15em .3em; min-width: 2em; font-weight: normal }
.legend span { margin-right: 1em; white-space: nowrap } summary { cursor: pointer }
"""


def write_report(experiment: Experiment, path: Path) -> None:
    sections = (_findings, _twelve_filters, _filter_counts, _neighbours, _confusions)
    body = "\n".join(section(experiment) for section in sections)
    page = (
        '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8"><title>Recognition in noise</title>'
        f"<style>{_STYLE}</style><h1>Recognition in noise</h1>\n{body}\n</html>\n"
    )
    write_bytes(path, page.encode())


def _cells(experiment: Experiment, scale: Scale, filters: int, kind: Classifier) -> list[Cell]:
    """One setting, at each SNR."""
    return [
        cell
        for cell in experiment.grid
        if (cell.features.scale, cell.features.filters, cell.classifier) == (scale, filters, kind)
    ]


def _right(cells: Iterable[Cell]) -> list[float]:
    return [100 * cell.frames.accuracy for cell in cells]


def _table(heading: Sequence[str], rows: Iterable[tuple[str, Iterable[float]]]) -> str:
    lines = ["".join(f"<th>{escape(text)}" for text in heading)]
    lines += (f"<th>{escape(name)}" + "".join(f"<td>{v:.1f}" for v in row) for name, row in rows)
    return f"<table><tr>{'<tr>'.join(lines)}</table>"


def _findings(experiment: Experiment) -> str:
    settings = product(Scale, FILTER_COUNTS, _NAMES)
    scale, filters, kind = max(settings, key=lambda s: fmean(_right(_cells(experiment, *s))))
    best = f"Best of the grid: {filters} {scale} filters, {_NAMES[kind]}"
    rows = {
        "The paper's choice: 12 linear filters, MGD": _paper(experiment, Classifier.MGD),
        best: _cells(experiment, scale, filters, kind),
        "AMR Desktop's default": list(experiment.default),
    }
    snrs = [f"{snr_db:g} dB" for snr_db in experiment.snrs_db]
    return (
        "<p>The experiment of P. Lipar, M. Čudina, P. Šteblaj and J. Prezelj, “Automatic "
        "Recognition of Machinery Noise in the Working Environment”, Strojniški vestnik 61(12), "
        f"2015, on your {len(experiment.grid[0].frames.labels)} classes. Training is in quiet. "
        f"Each test take is heard in {DRAWS} stretches of the noise at each signal-to-noise ratio. "
        "Classes count equally.</p>"
        + "".join(f"<p><strong>Note:</strong> {escape(note)}</p>" for note in experiment.notes)
        + "<h2>Result</h2>"
        + _table([_RIGHT, *snrs], ((name, _right(cells)) for name, cells in rows.items()))
        + _table(
            ["One-second decisions right, %", *snrs],
            ((name, [100 * c.seconds.accuracy for c in cells]) for name, cells in rows.items()),
        )
        + "<p>The best of the grid was picked on the test takes, so its figures are optimistic. "
        "The default's frames are longer than the paper's, so compare it by seconds.</p>"
    )


def _paper(experiment: Experiment, kind: Classifier) -> list[Cell]:
    return _cells(experiment, PAPER.scale, PAPER.filters, kind)


def _series(scale: Scale, kind: Classifier, values: Sequence[float]) -> svg.Series:
    return svg.Series(f"{scale} {_NAMES[kind]}", values, _COLOURS[scale], kind == Classifier.KNN)


def _twelve_filters(experiment: Experiment) -> str:
    right = {(s, k): _right(_cells(experiment, s, PAPER.filters, k)) for s, k in _METHODS}
    charts, rows = [], list[tuple[str, Iterable[float]]]()
    for n, snr_db in enumerate(experiment.snrs_db):
        groups = [(str(s), [_series(s, k, right[s, k][n:]) for k in _NAMES]) for s in Scale]
        default = svg.Series("default", _right(experiment.default)[n:], "#1d232a")
        charts.append(svg.bars(f"{snr_db:g} dB", _RIGHT, [*groups, ("default", [default])]))
        rows.append((f"{snr_db:g} dB", [values[n] for values in right.values()]))
    rows += ((f"{snr_db} dB, in the paper", values) for snr_db, values in _QUOTED.items())
    return (
        "<h2>Scales and classifiers, with 12 filters</h2><p>As in the paper's figures 3 and 5. "
        f"The darker bar of each pair is MGD, and the paler is k-NN.</p>{''.join(charts)}"
        + _table([_RIGHT, *(f"{scale} {_NAMES[kind]}" for scale, kind in _METHODS)], rows)
        + "<p>The paper's rows are quoted, and are of its own five machines.</p>"
    )


def _filter_counts(experiment: Experiment) -> str:
    charts = []
    for n, snr_db in enumerate(experiment.snrs_db):
        series = [
            _series(s, k, [_right(_cells(experiment, s, count, k))[n] for count in FILTER_COUNTS])
            for s, k in _METHODS
        ]
        charts.append(svg.lines(f"{snr_db:g} dB", "Filters", _RIGHT, FILTER_COUNTS, series, 100))
    return f"<h2>The number of filters</h2>{svg.legend(series)}{''.join(charts)}"


def _neighbours(experiment: Experiment) -> str:
    colours = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")
    right = [
        svg.Series(
            f"{snr_db:g} dB", [100 * s.frames_right[n] for s in experiment.sweep], colours[n % 4]
        )
        for n, snr_db in enumerate(experiment.snrs_db)
    ]
    times = [svg.Series("time", [sweep.ms for sweep in experiment.sweep], "#1d232a")]
    return (
        "<h2>The number of neighbours</h2><p>As in the paper's figure 4, with 12 linear filters."
        f"</p>{svg.legend(right)}"
        + svg.lines("Accuracy", "k", _RIGHT, KS, right, 100)
        + svg.lines("Time", "k", f"ms for {TIMED_FRAMES} frames", KS, times)
    )


def _confusions(experiment: Experiment) -> str:
    columns = {f"12 linear filters, {name}": _paper(experiment, k) for k, name in _NAMES.items()}
    columns["Default"] = list(experiment.default)
    return (
        "<h2>What was named for what</h2><p>Percent of frames. A row is the true class, and a "
        "column is the class named.</p>"
    ) + "".join(
        f"<h3>{snr_db:g} dB</h3>"
        + "".join(_matrix(title, cells[n].frames) for title, cells in columns.items())
        for n, snr_db in enumerate(experiment.snrs_db)
    )


def _matrix(title: str, confusion: Confusion) -> str:
    rows = ["<th>" + "".join(f"<th>{n + 1}" for n in range(len(confusion.labels)))]
    for n, (label, shares) in enumerate(zip(confusion.labels, confusion.shares, strict=True)):
        cells = (
            f'<td style="background:rgba(0,114,178,{0.6 * share:.2f})">{100 * share:.0f}'
            if share >= 0.005
            else "<td>"
            for share in shares
        )
        rows.append(f"<th>{n + 1} {escape(label)}{''.join(cells)}")
    return f'<table class="matrix"><caption>{title}</caption><tr>{"<tr>".join(rows)}</table>'
