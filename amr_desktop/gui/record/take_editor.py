"""One take: see it, hear it, trim it."""

from PySide6.QtWidgets import QWidget

from amr_desktop.core.errors import AmrError
from amr_desktop.core.take import Take
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.record.recordings import Recordings
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import column, row
from amr_desktop.gui.widgets.text import ShortLabel, tip, tr
from amr_desktop.gui.widgets.waveform import Waveform
from amr_desktop.storage.dataset import Entry


class TakeEditor(QWidget):
    def __init__(self, context: Context, recordings: Recordings) -> None:
        super().__init__()
        self._context, self._recordings = context, recordings
        self._entry: Entry | None = None
        self.take: Take | None = None
        self._playing = False
        self.waveform = Waveform()
        self._about = ShortLabel(role="muted")
        self._play = Button(tr("Hear it"), self._toggle, icon="play", key="Ctrl+P")
        hint = tr("Keep only the part between the two handles")
        self._trim = Button(tr("Trim"), self._cut, icon="trim", hint=hint)
        buttons = row((self._about, 1), self._play, self._trim)
        self.setLayout(column((self.waveform, 1), buttons, gap=4))
        self.waveform.span_changed.connect(self._describe)
        context.while_visible(self, self._watch_speaker)
        self._show(None)

    def show_take(self, entry: Entry | None) -> None:
        self._entry = entry
        self._play.setEnabled(False)
        self._trim.setEnabled(False)
        load = entry.load if entry else lambda: None
        self._context.tasks.run(load, self._show, self._refuse, key=self)

    def _show(self, take: Take | None) -> None:
        self.take = take
        self._play.setEnabled(take is not None)
        self._trim.setEnabled(False)
        self._about.setToolTip("")
        if take is None:
            self.waveform.show_nothing()
            self._about.setText(tr("Choose a take to see and hear it."))
            return
        self.waveform.show_sound(take.samples, take.rate, theme.class_colour(take.label))
        self.waveform.set_span(0, take.seconds)
        self._about.setText(tr("Drag the handles to trim it."))

    def _refuse(self, error: AmrError) -> None:
        self._show(None)
        self._about.setText(str(error))
        self._about.setToolTip(tip(str(error)))

    def _describe(self, start_s: float, end_s: float) -> None:
        self._trim.setEnabled(self.take is not None and end_s - start_s < self.take.seconds)
        self._about.setText(tr("From {start:.2f} to {end:.2f} s").format(start=start_s, end=end_s))

    def _toggle(self) -> None:
        if self._playing:
            self._context.workstation.speaker.stop()
        elif self.take:
            start, end = (round(seconds * self.take.rate) for seconds in self.waveform.span)
            self._context.play(self.take.samples[start:end], self.take.rate)

    def _watch_speaker(self) -> None:
        if (playing := self._context.workstation.speaker.playing) != self._playing:
            self._playing = playing
            self._play.present(*((tr("Stop"), "stop") if playing else (tr("Hear it"), "play")))

    def _cut(self) -> None:
        if self._entry:
            self._trim.setEnabled(self._context.workstation.access.locked)  # never trim twice
            self._recordings.trim(self._entry, *self.waveform.span)
