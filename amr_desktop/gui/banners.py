"""Problems are banners that say what to do. No dialog interrupts production."""

from collections.abc import Callable
from enum import StrEnum
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from amr_desktop.gui import icons, theme
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import column, row
from amr_desktop.gui.widgets.text import Label, tip, tr
from amr_desktop.storage.files import text_of

_MOST_SHOWN = 3
_MOST_CHARACTERS = 420
_BRIEF_MS = 6000

Action = tuple[str, Callable[[], object]]


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


class Banner(QFrame):
    def __init__(self, text: str, severity: Severity, buttons: list[Button]) -> None:
        super().__init__()
        self.text, self.severity = text, severity
        self.setProperty("severity", severity.value)
        sign = Label()
        name = "info" if severity == Severity.INFO else "warning"
        sign.setPixmap(icons.icon(name).pixmap(22))
        label = Label(text[:_MOST_CHARACTERS], wrap=True)
        label.setMinimumSize(1, theme.TARGET)
        if len(text) > _MOST_CHARACTERS:
            label.setText(f"{label.text()}…")
            label.setToolTip(tip(text))
        layout = row(sign, (label, 1), *buttons)
        layout.setContentsMargins(theme.GAP, 2, theme.MARGIN, 2)
        self.setLayout(layout)


class Banners(QWidget):
    """One banner to a key. The gravest are shown, and the others wait their turn."""

    def __init__(self) -> None:
        super().__init__()
        self._banners: dict[str, Banner] = {}
        self._column = column(gap=0)
        self.setLayout(self._column)

    @property
    def texts(self) -> dict[str, str]:
        return {key: banner.text for key, banner in self._banners.items()}

    def post(
        self,
        key: str,
        text: str | None,
        severity: Severity = Severity.ERROR,
        *,
        action: Action | None = None,
        closable: bool = True,
    ) -> None:
        """Show this under the key, or nothing if it is empty. Cheap enough for every tick."""
        old = self._banners.get(key)
        if old and (old.text, old.severity) == (text, severity):
            return
        self.clear(key)
        if not text:
            return
        buttons = [Button(*action)] if action else []
        if closable:
            buttons.append(
                Button("", lambda: self.clear(key), kind="quiet", icon="close", hint=tr("Dismiss"))
            )
        self._banners[key] = Banner(text, severity, buttons)
        self._arrange()

    def tell(self, text: str, *, action: Action | None = None) -> None:
        """Good news, which goes away by itself."""
        self.clear("news")
        self.post("news", text, Severity.INFO, action=action)
        QTimer.singleShot(_BRIEF_MS, self._banners["news"], lambda: self.clear("news"))

    def saved(self, path: Path, *, action: Action | None = None) -> None:
        self.tell(tr('Saved "{path}".').format(path=text_of(str(path))), action=action)

    def complain(self, problem: object) -> None:
        """Something that the user asked for could not be done."""
        self.post("problem", str(problem))

    def clear(self, key: str) -> None:
        if banner := self._banners.pop(key, None):
            banner.hide()
            banner.deleteLater()
            self._arrange()

    def _arrange(self) -> None:
        order = list(Severity)
        newest_first = reversed(self._banners.values())
        banners = sorted(newest_first, key=lambda banner: order.index(banner.severity))
        for place, banner in enumerate(banners):
            self._column.removeWidget(banner)
            self._column.insertWidget(place, banner)
            banner.setVisible(place < _MOST_SHOWN)
        for before, after in pairwise(b for each in banners for b in each.findChildren(Button)):
            self.setTabOrder(before, after)
