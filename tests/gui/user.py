"""Works the window as a person would: only what is visible and enabled can be pressed."""

import time

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit

from amr_desktop.gui.widgets.dialogs import Dialog
from tests.waiting import wait_until


class User:
    def __init__(self, window):
        self.window, self.context = window, window.context
        self.workstation = window.context.workstation
        window.showNormal()
        window.resize(1366, 700)  # a screen of 1366 x 768, less its title bar and task bar
        self.focus()

    def wait(self, condition, timeout_s=30):
        """The condition's first true value, while the window runs."""

        def met():
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            return condition()

        try:
            return wait_until(met, timeout_s)
        except AssertionError as error:
            error.add_note(f"Banners: {self.context.banners.texts}")
            raise

    def settle(self):
        """Wait until no background task is left."""
        self.wait(lambda: self.context.tasks.idle)

    def focus(self):
        """Without a window manager, nothing else gives a window the keyboard."""
        top = QApplication.activeModalWidget() or self.window
        self.wait(lambda: top.activateWindow() or top.isActiveWindow())

    def go(self, place, argument=None):
        self.context.go(place, argument)
        self.settle()
        return self.window.page(place)

    def click(self, button):
        """A button, or its text without any "…". An open dialog hides the window's buttons."""
        if isinstance(button, str):
            button = self.wait(lambda: self.button(button))
        self.wait(lambda: button.isVisible() and button.isEnabled())
        QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(12, button.height() // 2))

    def button(self, text):
        top = QApplication.activeModalWidget() or self.window
        buttons = top.findChildren(QAbstractButton)
        for button in (each for each in buttons if not self.window.rail.isAncestorOf(each)):
            name = button.text().strip(" …") or button.accessibleName()
            if name == text and button.isVisible() and button.isEnabled():
                return button
        return None

    def press(self, keys):
        """Such as "Ctrl+3" or "Space", wherever the focus is."""
        self.focus()
        top = QApplication.activeModalWidget() or self.window
        QTest.keySequence(QApplication.focusWidget() or top, QKeySequence(keys))

    def dialog(self, kind=Dialog):
        return self.wait(lambda: isinstance(top := QApplication.activeModalWidget(), kind) and top)

    def choose_file(self, path):
        """Answer the file dialog that is open."""
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def sees(self, text):
        """Wait for a visible label or banner that holds this text."""

        def shown():
            labels = self.window.findChildren(QLabel)
            return any(text in label.text() and label.isVisible() for label in labels)

        self.wait(shown)

    def screenshot(self, path, after_s=0.3):
        until = time.monotonic() + after_s
        self.wait(lambda: time.monotonic() > until)
        (QApplication.activeModalWidget() or self.window).grab().save(str(path))
