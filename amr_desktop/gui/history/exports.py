"""Saving results as files, off the window's thread."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale, QUrl
from PySide6.QtGui import QDesktopServices

from amr_desktop.core.errors import AmrError, Progress
from amr_desktop.core.origin import Origin
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.dialogs import ask_save
from amr_desktop.gui.widgets.task_bar import TaskBar
from amr_desktop.gui.widgets.text import tr
from amr_desktop.reports.certificate import certificate
from amr_desktop.reports.certificate_pdf import write_certificate
from amr_desktop.reports.period import days, reports
from amr_desktop.reports.period_pdf import write_reports
from amr_desktop.reports.spreadsheet import write_results
from amr_desktop.storage.attempt import Attempt
from amr_desktop.storage.files import name_for
from amr_desktop.storage.history import Query

_NAME_CHARACTERS = 48  # of four bytes at most, which `name_for` always takes


class Exports(TaskBar):
    """Asks where to save, shows the progress, and offers to open the file."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._context, self._history = context, context.workstation.history

    def save_report(self, query: Query) -> None:
        self._save(
            tr("Save the report"),
            _name(tr("Report"), query) + ".pdf",
            lambda path, progress: write_reports(
                path, query, reports(self._history, query, progress)
            ),
        )

    def save_results(self, query: Query) -> None:
        comma = QLocale.system().decimalPoint() == ","
        self._save(
            tr("Save the results for Excel"),
            _name(tr("Results"), query) + ".csv",
            lambda path, progress: write_results(
                path, self._history, query, progress, decimal_comma=comma
            ),
        )

    def save_certificate(self, test: Attempt) -> None:
        self._save(
            tr("Save the certificate"),
            f"{tr('Certificate')} {name_for(test.serial[:_NAME_CHARACTERS])}.pdf",
            lambda path, _: write_certificate(
                path, certificate(self._history, test.serial, test.product)
            ),
        )

    def _save(self, title: str, name: str, write: Callable[[Path, Progress], None]) -> None:
        suffix = Path(name).suffix

        def work(path: Path, progress: Progress) -> Path:
            # So no export can take the place of a recording, a model or the history itself.
            if path.suffix.lower() != suffix:
                text = tr('"{name}" must end in {suffix}. Choose another name.')
                raise AmrError(text.format(name=path.name, suffix=suffix))
            write(path, progress)
            return path

        def begin(path: Path) -> None:
            self.start(tr("Saving…"), lambda progress: work(path, progress), self._saved)

        if self.busy:  # a second task would cancel the first
            self._context.banners.complain(tr("A file is still being saved. Wait, or cancel it."))
        else:
            ask_save(self.window(), title, f"{suffix[1:].upper()} (*{suffix})", name, begin)

    def _saved(self, path: Path) -> None:
        action = tr("Open"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path))
        self._context.banners.saved(path, action=action)


def _name(kind: str, query: Query) -> str:
    source = "" if query.origin == Origin.MICROPHONE else f"{query.origin.upper()} "
    product = "" if query.product is None else f" {tr('product')} {query.product}"
    return f"{source}{kind}{product} {days(query)}"
