"""What a careful eye would object to in a view."""

from itertools import combinations

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QRadioButton,
    QTabBar,
    QWidget,
)

from amr_desktop.gui import theme
from amr_desktop.gui.widgets.text import ShortLabel

CONTROLS = QAbstractButton | QAbstractSpinBox | QComboBox | QLineEdit


def faults(top):
    shown = [each for each in top.findChildren(QWidget) if each.isVisible()]
    controls = [
        each
        for each in shown
        if isinstance(each, CONTROLS) and not isinstance(each.parent(), CONTROLS | QTabBar)
    ]
    labels = [each for each in shown if isinstance(each, QLabel) and each.text()]
    found = {
        "small": [c for c in controls if min(c.width(), c.height()) < theme.TARGET],
        "nameless": [c for c in controls if not _name(c)],
        "markup": [each for each in labels if each.textFormat() != Qt.TextFormat.PlainText],
        "clipped": [each for each in controls + labels if _clipped(each)],
        "overlapped": [
            one
            for one, other in combinations(controls + labels, 2)
            if one.parent() is other.parent() and one.geometry().intersects(other.geometry())
        ],
        **_tab_faults(top, controls),
    }
    return [f"{kind}: {_name(each) or each}" for kind, some in found.items() for each in some]


def tab_order(top):
    """The widgets that Tab visits, until it is back at one of them."""
    order = []
    while True:
        QTest.keyClick(QApplication.focusWidget() or top, Qt.Key.Key_Tab)
        if (focus := QApplication.focusWidget()) in order:
            return order
        order.append(focus)


def _tab_faults(top, controls):
    order = tab_order(top)
    wanted = [c for c in controls if c.isEnabled() and not isinstance(c, QRadioButton)]
    areas = [QRect(each.mapTo(top, QPoint()), each.size()) for each in order]
    backwards = [
        each
        for each, before, area in zip(order, areas[-1:] + areas, areas, strict=False)
        if area.left() <= before.left() and area.center().y() <= before.bottom()
    ]
    # Once round, Tab must go back to the beginning.
    return {
        "not reached by Tab": [each for each in wanted if each not in order],
        "Tab goes back": backwards * (len(backwards) > 1),
    }


def _name(widget):
    text = widget.text() if isinstance(widget, QAbstractButton | QLabel) else ""
    return text or widget.accessibleName()


def _clipped(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return widget.heightForWidth(widget.width()) > widget.height()
    fixed_text = isinstance(widget, QAbstractButton | QLabel) and not isinstance(widget, ShortLabel)
    too_narrow = fixed_text and widget.sizeHint().width() > widget.width()
    return too_narrow or not widget.parent().rect().contains(widget.geometry())
