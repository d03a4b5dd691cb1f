"""Small charts as SVG text, for reports that need no window."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

_WIDTH, _HEIGHT = 330, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 320, 28, 206


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    values: Sequence[float]
    colour: str
    dashed: bool = False


def _text(x: float, y: float, text: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {more}>{escape(text)}</text>'


def _stroke(series: Series) -> str:
    dashes = ' stroke-dasharray="5 3"' * series.dashed
    return f'fill="none" stroke="{series.colour}" stroke-width="2"{dashes}'


def _y(value: float, top: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * value / top


def _round_top(largest: float) -> float:
    decade = 10.0 ** math.floor(math.log10(max(largest, 1e-9)))
    return next(step * decade for step in (1, 2, 4, 8, 10, 20) if step * decade >= largest)


def _chart(title: str, x_title: str, y_title: str, top: float, marks: list[str]) -> str:
    middle = (_LEFT + _RIGHT) / 2
    parts = [
        _text(middle, 16, title, more='font-weight="600" font-size="13"'),
        _text(middle, _HEIGHT - 8, x_title),
        _text(-(_TOP + _BOTTOM) / 2, 13, y_title, more='transform="rotate(-90)"'),
    ]
    for value in (top * quarter / 4 for quarter in range(5)):
        parts.append(f'<path d="M{_LEFT} {_y(value, top):.1f}H{_RIGHT}" stroke="#d9dde2"/>')
        parts.append(_text(_LEFT - 6, _y(value, top) + 4, f"{value:g}", "end"))
    return (
        f'<svg role="img" aria-label="{escape(title)}" width="{_WIDTH}" height="{_HEIGHT}" '
        f'font-size="11">{"".join(parts + marks)}</svg>'
    )


def lines(
    title: str,
    x_title: str,
    y_title: str,
    xs: Sequence[float],
    series: Sequence[Series],
    top: float | None = None,
) -> str:
    """Both axes start at zero."""
    top = top or _round_top(max(max(each.values) for each in series))
    places = [_LEFT + (_RIGHT - _LEFT - 8) * x / max(xs) for x in xs]
    marks, last = [], -math.inf
    for x, place in zip(xs, places, strict=True):
        if place - last > 14:  # room for the number
            marks.append(_text(place, _BOTTOM + 15, f"{x:g}"))
            last = place
    for each in series:
        points = (f"{x:.1f},{_y(y, top):.1f}" for x, y in zip(places, each.values, strict=True))
        marks.append(f'<polyline points="{" ".join(points)}" {_stroke(each)}/>')
    return _chart(title, x_title, y_title, top, marks)


def bars(title: str, y_title: str, groups: Sequence[tuple[str, Sequence[Series]]]) -> str:
    """Percentages, with a bar for the first value of each series. A dashed one is paler."""
    marks, room = [], (_RIGHT - _LEFT) / len(groups)
    width = room / (max(len(series) for _, series in groups) + 0.7)
    for number, (name, series) in enumerate(groups):
        middle = _LEFT + room * (number + 0.5)
        marks.append(_text(middle, _BOTTOM + 15, name))
        for place, each in enumerate(series):
            x, y = middle + width * (place - len(series) / 2), _y(each.values[0], 100)
            marks.append(
                f'<rect x="{x + 1:.1f}" y="{y:.1f}" width="{width - 2:.1f}" '
                f'height="{_BOTTOM - y:.1f}" fill="{each.colour}" '
                f'opacity="{0.5 if each.dashed else 1}"/>'
            )
            marks.append(_text(x + width / 2, y - 3, f"{each.values[0]:.0f}"))
    return _chart(title, "", y_title, 100, marks)


def legend(series: Sequence[Series]) -> str:
    keys = (
        f'<span><svg width="26" height="8"><path d="M0 4H24" {_stroke(each)}/></svg> '
        f"{escape(each.name)}</span>"
        for each in series
    )
    return f'<p class="legend">{" ".join(keys)}</p>'
