"""Where the data folder is, and backing it up and restoring it."""

import shutil
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from amr_desktop.core.errors import Progress
from amr_desktop.gui.banners import Severity
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.dialogs import ask_file, ask_save, confirm
from amr_desktop.gui.widgets.layout import STRETCH, Card, panel, row
from amr_desktop.gui.widgets.task_bar import TaskBar
from amr_desktop.gui.widgets.text import Label, ShortLabel, tip, tr
from amr_desktop.storage.backup import back_up, stage_restore
from amr_desktop.storage.database import now
from amr_desktop.storage.files import text_of


class DataCard(Card):
    def __init__(self, context: Context) -> None:
        super().__init__(tr("Data folder"))
        self._context, self._folder = context, context.workstation.folder
        self._access = context.workstation.access
        path = ShortLabel(text_of(str(self._folder.path)))
        path.setToolTip(tip(path.text()))
        self._free = Label(role="muted")
        self._bar = TaskBar(context)
        buttons = panel(
            row(
                Button(tr("Back up…"), self._ask_where, icon="export"),
                Button(tr("Restore…"), lambda: context.as_engineer(self._ask_which), icon="import"),
                STRETCH,
                Button(tr("Open the folder"), self._open, icon="folder", kind="quiet"),
            )
        )
        self._bar.busy_changed.connect(buttons.setHidden)
        self.body.addLayout(row((path, 1), self._free))
        self.body.addWidget(buttons)
        self.body.addWidget(self._bar)

    def refresh(self) -> None:
        self._context.tasks.run(lambda: shutil.disk_usage(self._folder.path).free, self._show_free)

    def _show_free(self, free: int) -> None:
        self._free.setText(tr("{gb:.1f} GB free").format(gb=free / 1e9))

    def _open(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._folder.path))

    def _ask_where(self) -> None:
        name = f"amr-backup-{now():%Y-%m-%d-%H%M}.zip"
        ask_save(self, tr("Back up the station"), _kinds(), name, self._back_up)

    def _back_up(self, path: Path) -> None:
        def work(progress: Progress) -> None:
            back_up(self._folder, path, progress)

        title = tr("Backing up. Testing can go on.")
        self._bar.start(title, work, lambda _: self._context.banners.saved(path))

    def _ask_which(self) -> None:
        ask_file(self, tr("Restore a backup"), _kinds(), self._confirm)

    def _confirm(self, path: Path) -> None:
        text = tr(
            'At the next start, "{name}" takes the place of the history, products, settings and '
            'PIN of this station. What is here until then is kept, in the folder "replaced".'
        ).format(name=text_of(path.name))
        title = tr("Restore this backup?")
        confirm(self, title, text, tr("Restore"), lambda: self._restore(path))

    def _restore(self, path: Path) -> None:
        def work(progress: Progress) -> None:
            self._access.require()
            stage_restore(self._folder, path, progress)
            self._access.audit("backup made ready to restore", text_of(str(path)))

        self._bar.start(tr("Unpacking and checking the backup…"), work, self._ask_for_restart)

    def _ask_for_restart(self, _: object) -> None:
        text = tr(
            "The backup is ready, and is restored when the program restarts. "
            "Results from now until then will not be in the restored history."
        )
        again = tr("Restart now"), self._context.restart
        self._context.banners.post("restore", text, Severity.WARNING, action=again, closable=False)


def _kinds() -> str:
    return f"{tr('Backups')} (*.zip *.ZIP)"
