"""The wizard's frame: the list of steps, Back and Next, and training in the background."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from amr_desktop.core.errors import AmrError
from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import STRETCH, column, panel, row
from amr_desktop.gui.widgets.text import Label, ShortLabel, tr
from amr_desktop.gui.wizard.background_step import BackgroundStep
from amr_desktop.gui.wizard.microphone_step import MicrophoneStep
from amr_desktop.gui.wizard.name_step import NameStep
from amr_desktop.gui.wizard.reference_step import ReferenceStep
from amr_desktop.gui.wizard.release_step import ReleaseStep
from amr_desktop.gui.wizard.review_step import ReviewStep
from amr_desktop.gui.wizard.session import Session
from amr_desktop.gui.wizard.step import Step
from amr_desktop.gui.wizard.training import Training
from amr_desktop.gui.wizard.units_step import UnitsStep
from amr_desktop.gui.wizard.window_step import WindowStep
from amr_desktop.storage.draft import Draft, DraftFolder, Stage, resume

_STEP_STYLE = f"""
QPushButton {{ text-align: left; }}
QPushButton:checked {{ font-weight: 600; background: {theme.TINT}; }}
"""


class Wizard(QWidget):
    opened = Signal()
    left = Signal(object)  # the number of the product to show, or None

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.session = session = Session(context)
        self.release = ReleaseStep(session)
        self.steps: dict[Stage, Step] = {
            Stage.NAME: NameStep(session),
            Stage.MICROPHONE: MicrophoneStep(session),
            Stage.BACKGROUND: BackgroundStep(session),
            Stage.UNITS: UnitsStep(session),
            Stage.WINDOW: WindowStep(session),
            Stage.REFERENCE: ReferenceStep(session),
            Stage.REVIEW: ReviewStep(session),
            Stage.RELEASE: self.release,
        }
        self.training = Training(session)
        self._stack = QStackedWidget()
        for view in (*self.steps.values(), self.training):
            self._stack.addWidget(view)
        self._links = {stage: self._link(stage) for stage in Stage}
        self._product, self._question = ShortLabel(role="muted"), ShortLabel(role="title")
        self._lacking = Label(role="muted")
        self._back = Button(tr("Back"), lambda: self._move(-1), icon="back", key="Alt+Left")
        self.next_button = Button(tr("Next"), self._go_on, kind="primary", key="Alt+Right")
        self._skip = Button(tr("Skip"), self._go_on, key="Alt+Right")
        hint = tr("Everything is saved, and you can go on later")
        close = Button(tr("Finish later"), self._close, icon="close", hint=hint)
        side = panel(column(self._product, *self._links.values(), STRETCH, close, gap=4))
        side.setFixedWidth(176)
        footer = row(
            STRETCH, self._lacking, self._back, self._skip, self.next_button, gap=theme.GAP
        )
        main = panel(column(self._question, (self._stack, 1), footer, gap=8))
        layout = row((main, 1), gap=theme.MARGIN, margin=theme.MARGIN)
        layout.insertWidget(0, side)  # last in the order of the Tab key
        self.setLayout(layout)
        self.setTabOrder(self.next_button, self._links[Stage.NAME])
        for step in self.steps.values():
            step.finished.connect(self.next_button.click, Qt.ConnectionType.QueuedConnection)
        session.changed.connect(self._arrange)
        session.outdated.connect(self._retrain)
        self.training.done.connect(self._present)
        self.release.released.connect(self.left)
        self.release.storing_changed.connect(self.setDisabled)

    @property
    def step(self) -> Step:
        return self.steps[self.session.draft.stage]

    def open(self, number: int | None, stage: Stage | None = None) -> None:
        """Begin or resume a new product or, given its number, the retraining of one."""
        workstation = self._context.workstation
        folder = DraftFolder.of(workstation.folder, number)

        def read() -> Draft:
            self.session.flush()
            draft = resume(folder, workstation.products, number)
            return replace(draft, stage=stage or draft.stage)

        def begin(draft: Draft) -> None:
            self.session.begin(folder, draft)
            self.opened.emit()

        self._context.tasks.run(read, begin, key=self)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.session.recordings.refresh()
            self._present()

    def _link(self, stage: Stage) -> Button:
        button = Button(self.steps[stage].name, lambda: self._go(stage), kind="quiet")
        button.setCheckable(True)
        button.setStyleSheet(_STEP_STYLE)
        return button

    def _go(self, stage: Stage) -> None:
        self._context.banners.clear("problem")
        self._context.workstation.speaker.stop()
        self.setFocus()  # else Qt would hand it to the rail if Next is disabled
        self.session.change(stage=stage)
        self._present()

    def _move(self, steps: int) -> None:
        stages = self.session.draft.stages
        self._go(stages[stages.index(self.session.draft.stage) + steps])

    def _go_on(self) -> None:
        if self.step is self.release:
            self.release.submit()
        else:
            self._move(1)

    def _close(self) -> None:
        self.training.task.cancel()
        number = self.session.draft.product.number if self.session.draft.base else None
        self._context.tasks.run(self.session.flush, lambda _: self.left.emit(number), self._leave)

    def _leave(self, error: AmrError) -> None:
        self._context.banners.complain(error)
        self.left.emit(None)

    def _retrain(self) -> None:
        self.training.task.cancel()
        if self.isVisible() and self.step.needs_model:
            self.setFocus()
            self._present()

    def _present(self) -> None:
        step = self.step
        if step.needs_model and self.session.prepared is None:
            self._stack.setCurrentWidget(self.training)
            self.training.start()
        elif self.isVisible():
            self._stack.setCurrentWidget(step)
            self._arrange()
            self.next_button.setFocus()
            step.enter()
        self._arrange()

    def _arrange(self) -> None:
        draft, step = self.session.draft, self.step
        self._product.setText(draft.product.name)
        self._question.setText(step.question)
        waiting = step.needs_model and self.session.prepared is None
        self._lacking.setText("" if waiting else step.lacking())
        self.next_button.present(step.onward())
        self.next_button.setVisible(not step.skippable())
        self._skip.setVisible(step.skippable())
        self.next_button.setEnabled(not (waiting or self._lacking.text()))
        self._back.setEnabled(draft.stage != draft.stages[0])
        reachable = True
        for stage, link in self._links.items():
            link.setVisible(stage in draft.stages)
            link.setChecked(stage == draft.stage)
            if stage in draft.stages:
                link.present(f"{draft.stages.index(stage) + 1}  {self.steps[stage].name}")
                link.setEnabled(reachable or stage == draft.stage)
                unreviewed = stage == Stage.REVIEW and self.session.prepared is None
                reachable = reachable and not (unreviewed or self.steps[stage].lacking())
