"""Rows, columns, forms and cards, with the theme's spacing."""

from typing import TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from amr_desktop.gui import theme
from amr_desktop.gui.widgets.text import Label

Part: TypeAlias = QWidget | QLayout
Item: TypeAlias = Part | tuple[Part, int] | None
"""A part, a part with its share of the spare room, or `STRETCH`."""

STRETCH = None
Box = TypeVar("Box", bound=QBoxLayout)


def row(*items: Item, gap: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap, margin)


def column(*items: Item, gap: int = theme.GAP, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap, margin)


def _filled(box: Box, items: tuple[Item, ...], gap: int, margin: int) -> Box:
    box.setSpacing(gap)
    box.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, share)
        else:
            box.addWidget(part, share)
    return box


def form(*fields: tuple[str, Part]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(theme.GAP)
    layout.setVerticalSpacing(8)
    layout.setFormAlignment(Qt.AlignmentFlag.AlignTop)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields:
        add_field(layout, name, field)
    return layout


def add_field(layout: QFormLayout, name: str, field: Part) -> None:
    label = Label(name, "muted")
    label.setMinimumHeight(theme.TARGET)
    if isinstance(field, QWidget):
        field.setAccessibleName(name)
    layout.addRow(label, field)


def panel(layout: QLayout) -> QWidget:
    """A layout as a widget, which can be hidden, disabled or stacked."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(part: Part) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(part if isinstance(part, QWidget) else panel(part))
    return area


class Card(QFrame):
    """A white panel, with a heading unless its title is empty."""

    def __init__(self, title: str = "", *items: Item) -> None:
        super().__init__()
        heading = [Label(title, "heading")] if title else []
        self.body = column(*heading, *items, gap=8, margin=theme.GAP)
        self.setLayout(self.body)


class Empty(QWidget):
    """What a view shows while it has nothing: what to do first."""

    def __init__(self, title: str, advice: str, *buttons: QWidget) -> None:
        super().__init__()
        self._title, self._advice = Label(title, "heading"), Label(advice, "muted", wrap=True)
        for label in (self._title, self._advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        actions = row(STRETCH, *buttons, STRETCH)
        self.setLayout(
            column(STRETCH, self._title, self._advice, actions, STRETCH, margin=theme.MARGIN)
        )

    def say(self, title: str, advice: str = "") -> None:
        self._title.setText(title)
        self._advice.setText(advice)
