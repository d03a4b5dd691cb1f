"""The top bar, which always names the source and says when it is not a microphone."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from amr_desktop.audio.source import TroubleCode
from amr_desktop.core.origin import Input, Origin
from amr_desktop.gui import theme
from amr_desktop.gui.banners import Severity
from amr_desktop.gui.context import Context
from amr_desktop.gui.shell.demo_controls import DemoControls
from amr_desktop.gui.shell.source_dialog import ask_source
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, row
from amr_desktop.gui.widgets.text import Label, origin_mark, tr

_NAME_PIXELS = 320


class TopBar(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._named: Input | None = None
        self._page_steers_demo = False
        self._played: object = context.workstation.listener.source
        self.title = Label(role="title")
        self.mark = Label(role="mark")
        self.demo = DemoControls(context.workstation.listener)
        hint = tr("Change the source")
        self.source = Button(tr("No source"), self._ask, icon="microphone", key="Ctrl+M", hint=hint)
        hint = tr("Lock the engineer's functions")
        self.lock = Button(tr("Lock"), self._lock, icon="unlocked", key="Ctrl+L", hint=hint)
        layout = row(self.title, STRETCH, self.mark, self.demo, self.source, self.lock)
        layout.setContentsMargins(theme.MARGIN, 6, theme.MARGIN, 6)
        self.setLayout(layout)
        self.mark.hide()
        self.refresh()
        context.tick.connect(self.refresh)

    def show_page(self, title: str, *, steers_demo: bool) -> None:
        self.title.setText(title)
        if self._page_steers_demo and not steers_demo:
            self.demo.apply()
        self._page_steers_demo = steers_demo
        self.refresh()

    def refresh(self) -> None:
        workstation, banners = self._context.workstation, self._context.banners
        source, trouble = workstation.listener.source, workstation.listener.trouble
        heard = source.input if source else None
        if heard != self._named:
            self._name(heard)
        if source is not self._played and not self._page_steers_demo:
            self._played = source
            if self.demo.machine.currentIndex() or self.demo.defect.currentIndex():
                self.demo.apply()  # a new demo line knows nothing of what was chosen
        demo = heard is not None and heard.origin == Origin.DEMO
        self.demo.setVisible(demo and not self._page_steers_demo)
        self.lock.setVisible(workstation.access.has_pin and not workstation.access.locked)

        if trouble is None or (trouble.code == TroubleCode.OPENING and source):
            banners.clear("source")
        else:
            severity = Severity.INFO if trouble.code == TroubleCode.ENDED else Severity.ERROR
            action = (tr("Change source…"), self._ask)
            banners.post("source", trouble.text, severity, action=action, closable=False)
        if problem := workstation.speaker.problem:
            workstation.speaker.problem = None
            banners.complain(problem)

    def _name(self, heard: Input | None) -> None:
        self._named = heard
        if heard is None:
            self.source.present(tr("No source"))
            self.mark.hide()
            return
        name = self.fontMetrics().elidedText(heard.name, Qt.TextElideMode.ElideMiddle, _NAME_PIXELS)
        detail = tr("{name} · channel {channel} · {khz:g} kHz").format(
            name=name, channel=heard.channel, khz=heard.rate / 1000
        )
        text, icon = {
            Origin.MICROPHONE: (detail, "microphone"),
            Origin.FILE: (detail, "file"),
            Origin.DEMO: (tr("Demo line"), "listen"),
        }[heard.origin]
        self.source.present(text, icon)
        self.mark.say(origin_mark(heard.origin))

    def _ask(self) -> None:
        ask_source(self._context)

    def _lock(self) -> None:
        self._context.tasks.run(self._context.workstation.access.lock)
