"""One calm, neutral theme. Strong colour is kept for state."""

from string import Template

from PySide6.QtCore import QSettings
from PySide6.QtGui import QColor, QFont, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.take import BACKGROUND, folded
from amr_desktop.storage.files import bundled

INK = "#1c2430"
SLATE = "#323d4d"
MUTED = "#566170"
FAINT = "#8d96a3"
EDGE = "#c3cad4"
LINE = "#dfe3e9"
PAPER = "#f2f4f7"
SURFACE = "#ffffff"
ACCENT = "#2d5c9a"
ACCENT_DARK = "#224878"
TINT = "#e1ebf8"

PASS = "#15803d"
FAIL = "#c81e1e"
RETEST = "#f5b301"
SIMULATION = "#7a2bc2"
FAIL_TINT = "#fde6e4"
WARNING_TINT = "#fff4d1"

VERDICT_COLOURS = {  # the ground, and the text on it
    Verdict.PASS: (PASS, SURFACE),
    Verdict.FAIL: (FAIL, SURFACE),
    Verdict.INVALID: (RETEST, INK),
}

TARGET = 44  # the least size, in pixels, of anything that a gloved finger must hit
GAP = 12
MARGIN = 16

# Neither the red nor the green of a verdict is among them.
_CLASS_COLOURS = (
    *("#4a7fc1", "#e08e39", "#35a3a0", "#9a6fc4", "#d9739f"),
    *("#9c7049", "#a6a53a", "#62b6e3", "#3c4e91", "#8f3f71"),
)
_COLOURS_KEY = "class colours"
_class_numbers: dict[str, int] = {}
_memory: QSettings | None = None


def keep_class_colours(memory: QSettings) -> None:
    """Colours are dealt in turn and remembered: a hash of the name would give two classes one."""
    global _memory
    _memory = memory
    _class_numbers.clear()
    for name in str(memory.value(_COLOURS_KEY, "")).split():
        _class_numbers.setdefault(name, len(_class_numbers))


def class_colour(label: str | None) -> QColor:
    """A class's one colour. The background is grey, and an unknown sound (None) is dark."""
    if label is None or folded(label) == BACKGROUND:
        return QColor(SLATE if label is None else EDGE)
    name = "_".join(folded(label).split())
    if name not in _class_numbers:
        _class_numbers[name] = len(_class_numbers)
        if _memory:
            _memory.setValue(_COLOURS_KEY, " ".join(_class_numbers))
    number = _class_numbers[name]
    if number < len(_CLASS_COLOURS):
        return QColor(_CLASS_COLOURS[number])
    return QColor.fromHsvF(number * 0.618 % 1, 0.45, 0.6 + number % 3 / 10)


def font(pixels: int, *, bold: bool = False) -> QFont:
    result = QApplication.font()
    result.setPixelSize(pixels)
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


def apply(app: QApplication) -> None:
    app.setStyle("Fusion")
    app.setFont(font(14))
    app.setWindowIcon(QIcon(str(bundled("resources", "icon.svg"))))
    role = QPalette.ColorRole
    palette = QPalette(QColor(SURFACE), QColor(PAPER))
    for colour, roles in {
        INK: (role.WindowText, role.Text, role.ButtonText),
        SURFACE: (role.Base, role.HighlightedText),
        PAPER: (role.AlternateBase,),
        ACCENT: (role.Highlight, role.Link, role.Accent),
        FAINT: (role.PlaceholderText,),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(FAINT))
    app.setPalette(palette)
    folder = bundled("resources", "theme")
    sheet = Template((folder / "style.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(globals(), FOLDER=folder.as_posix()))
