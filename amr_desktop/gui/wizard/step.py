"""What the wizard expects of a step."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from amr_desktop.gui.widgets.text import tr
from amr_desktop.gui.wizard.session import Session


class Step(QWidget):
    finished = Signal()  # as good as pressing Next
    needs_model = False  # then it is shown only while `session.prepared` is up to date

    def __init__(self, session: Session, name: str, question: str) -> None:
        super().__init__()
        self.session, self.context = session, session.context
        self.name, self.question = name, question

    def enter(self) -> None:
        """It has come into view: show what the session holds now."""

    def lacking(self) -> str:
        """What must be done before going on, if anything."""
        return ""

    def onward(self) -> str:
        """The text of the button that goes on."""
        return tr("Next")

    def skippable(self) -> bool:
        """Whether going on now leaves this step undone."""
        return False
