"""The record button, with its clock and level meter."""

from concurrent.futures import Future

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from amr_desktop.audio.source import Block
from amr_desktop.core.arrays import Samples
from amr_desktop.core.errors import AmrError
from amr_desktop.core.origin import Origin
from amr_desktop.core.sound import FULL_SCALE
from amr_desktop.gui.banners import Severity
from amr_desktop.gui.context import Context
from amr_desktop.gui.live.meter import LevelMeter
from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import column
from amr_desktop.gui.widgets.text import ShortLabel, tr
from amr_desktop.station.recorder import Gate, Recorded, Recorder
from amr_desktop.storage.dataset import Entry
from amr_desktop.storage.training_set import SYNTHETIC


class RecordControl(QWidget):
    """Set `label`, `unit`, `seconds` and `gate` before it starts. Hiding it ends the take."""

    recorded = Signal(object)  # the `Entry` of a take that was not interrupted
    interrupted = Signal(object, str)  # the `Entry` of as much as was heard, or None; and why
    busy_changed = Signal(bool)

    def __init__(self, context: Context, recordings: Recordings) -> None:
        super().__init__()
        self._context, self._recordings = context, recordings
        self.label = ""
        self.unit: str | None = None
        self.seconds: float | None = None  # None: until it is stopped
        self.gate: Gate | None = None
        self.busy = False
        self._recorder: Recorder | None = None
        self._wanted_s: float | None = None
        self.button = Button(
            tr("Record"), self._toggle, kind="primary", icon="record", key="Ctrl+R"
        )
        self._status = ShortLabel(tr("Ready to record"), "muted")
        self._bar = QProgressBar(textVisible=False, value=0)
        self.setLayout(column(LevelMeter(context), self.button, self._bar, self._status, gap=8))
        context.while_visible(self, self._refresh)
        context.closing.callback(self.stop)

    def start(self) -> None:
        self.record(self.label, self.unit, self.seconds)

    def record(self, label: str, unit: str | None, seconds: float | None) -> None:
        self._context.as_engineer(lambda: self._prepare(label, unit, seconds))

    def stop(self) -> None:
        if self._recorder:
            self._context.workstation.listener.submit(self._recorder.stop)
        elif self.busy:
            self._set_busy(False)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # minimising the window is no reason to stop
            self.stop()

    def _toggle(self) -> None:
        (self.stop if self.busy else self.start)()

    def _prepare(self, label: str, unit: str | None, seconds: float | None) -> None:
        if self.busy:
            return
        workstation, editor = self._context.workstation, self._recordings.editor
        source = workstation.listener.source
        prefix = SYNTHETIC if source and source.input.origin == Origin.DEMO else "take"
        workstation.speaker.stop()
        self._wanted_s = seconds
        self._status.setText(tr("Waiting for the sound…"))
        self._set_busy(True)

        def name() -> Entry:
            workstation.access.require()
            return editor.new_take(label, unit, prefix)

        self._context.tasks.run(name, self._begin, self._refuse, key=self)

    def _begin(self, entry: Entry) -> None:
        if not self.busy:  # it was stopped meanwhile
            return
        listener, speaker = self._context.workstation.listener, self._context.workstation.speaker
        own_gate = self.gate

        def gate(block: Block) -> Samples | None:
            return None if speaker.audible else own_gate(block) if own_gate else block.samples

        def leave(_: Future[Recorded]) -> None:
            listener.ears.remove(recorder)

        recorder = self._recorder = Recorder(entry.path, self._wanted_s, gate)
        recorder.ended.add_done_callback(leave)
        listener.submit(lambda: listener.ears.append(recorder))
        self._context.banners.clear("take")
        self._context.banners.clear("problem")
        self._context.tasks.follow(recorder.ended, lambda result: self._end(entry, result))

    def _refuse(self, error: AmrError) -> None:
        self._set_busy(False)
        self._context.banners.complain(error)

    def _end(self, entry: Entry, result: Recorded) -> None:
        self._recorder = None
        self._set_busy(False)
        self._context.banners.post("take", _warning(entry, result), Severity.WARNING)
        if result.seconds:
            self._status.setText(tr("Saved {name}").format(name=entry.name))
            self._recordings.refresh([entry.path])
        if result.problem:
            self.interrupted.emit(entry if result.seconds else None, result.problem)
        elif result.seconds:
            self.recorded.emit(entry)

    def _set_busy(self, busy: bool) -> None:
        self.busy = self._context.workstation.station.held = busy  # a take is not a unit to test
        self.button.present(*((tr("Stop"), "stop") if busy else (tr("Record"), "record")))
        self._bar.setValue(0)
        if not busy:
            self._status.setText(tr("Ready to record"))
        self.busy_changed.emit(busy)

    def _refresh(self) -> None:
        if self._recorder and (seconds := self._recorder.seconds):
            self._status.setText(tr("Recording: {seconds:.1f} s").format(seconds=seconds))
            self._bar.setValue(round(100 * seconds / self._wanted_s) if self._wanted_s else 100)


def _warning(entry: Entry, result: Recorded) -> str | None:
    if result.problem and not result.seconds:
        text = tr("Nothing was recorded. {why}")
    elif result.problem:
        text = tr('"{name}" ended early, and its first {seconds:.1f} s are kept. {why}')
    elif result.peak >= FULL_SCALE:
        text = tr('"{name}" is clipped. Lower the gain or move the microphone back, and redo it.')
    elif result.seconds and not result.peak:
        text = tr('"{name}" is silent. Check the channel, and that the microphone is not muted.')
    else:
        return None
    return text.format(name=entry.name, seconds=result.seconds, why=result.problem)
