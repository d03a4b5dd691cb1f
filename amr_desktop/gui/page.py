"""What the window expects of a page."""

from PySide6.QtWidgets import QWidget

from amr_desktop.gui.context import Context


class Page(QWidget):
    steers_demo = False  # True: it plays the demo line itself, so the top bar does not offer to

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context

    def enter(self, argument: object) -> None:
        """It has come into view, with whatever was given to `Context.go`, or None."""
