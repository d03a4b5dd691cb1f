import os
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QMessageBox

from amr_desktop.core.errors import AmrError
from amr_desktop.gui import app, theme
from amr_desktop.gui.banners import Severity
from amr_desktop.gui.places import Place
from amr_desktop.gui.shell.help import HelpWindow
from amr_desktop.gui.widgets.text import tip
from amr_desktop.storage.files import bundled


def test_every_page_opens_by_its_key_fits_the_screen_and_has_large_targets(user):
    for number, place in enumerate(Place, 1):
        user.press(f"Ctrl+{number}")
        user.settle()
        assert user.window.place == place
        page = user.window.page(place)
        assert page.minimumSizeHint().boundedTo(page.size()) == page.minimumSizeHint(), place
        for target in (*page.findChildren(QAbstractButton), *page.findChildren(QComboBox)):
            assert not target.isVisible() or target.height() >= theme.TARGET, (place, target)
    assert "problem" not in user.context.banners.texts


def test_every_page_has_its_page_of_the_manual():
    assert not [place.doc for place in Place if not bundled("docs", place.doc).is_file()]


def test_f1_opens_the_manual_at_the_page_in_view(user):
    user.press("F1")
    assert "The Listen page" in user.window.findChild(HelpWindow).text.toPlainText()


def test_the_page_is_restored(start):
    user = start()
    user.go(Place.RECORD)
    assert start().window.place == Place.RECORD


def test_a_damaged_layout_or_settings_file_does_not_stop_the_start(start, data):
    data.path.mkdir()
    (data.path / "window.ini").write_bytes(b"[General]\ngeometry=7\npage=NOWHERE\n\xff\x00[")
    data.settings.write_text("{", encoding="utf-8")
    user = start()
    assert user.window.place == Place.LISTEN
    user.sees("settings.json")
    user.sees("No source is chosen")


def test_a_second_window_on_the_folder_is_refused(user, data, monkeypatch, capsys):
    shown = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: shown.append(box.text()))
    assert app.run(str(data.path)) == 2
    assert "Another station is using" in shown[0]


def test_the_program_starts_without_heavy_imports_and_ends_cleanly(tmp_path):
    script = """if True:
        import sys
        from PySide6.QtCore import QTimer
        from amr_desktop.gui import app
        qt = app.application()
        def look():
            window = next(w for w in qt.topLevelWidgets() if hasattr(w, "context"))
            if window.context.monitor.snapshot.answer:
                print(*{"scipy", "sklearn", "pyqtgraph", "sounddevice"} & set(sys.modules))
                window.close()
        timer = QTimer(interval=50, timeout=look)
        timer.start()
        sys.exit(app.run(sys.argv[1]))
    """
    command = [sys.executable, "-c", script, tmp_path]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, env=environment)
    assert (done.returncode, done.stdout.strip()) == (0, ""), done.stderr
    assert "Traceback" not in done.stderr


def test_the_pin_guards_an_engineers_action(user):
    access, done = user.workstation.access, []
    access.set_pin("4711")
    access.lock()
    user.context.as_engineer(lambda: done.append(access.engineer))
    dialog = user.dialog()
    dialog.name.setText("QE 2")
    dialog.pin.setText("0000")
    user.click("Unlock")
    user.sees("not the engineer's PIN")
    assert not done
    dialog.pin.setText("4711")
    user.press("Return")
    assert user.wait(lambda: done) == ["QE 2"]
    user.click("Lock")
    user.wait(lambda: access.locked)


def test_banners_keep_text_as_text_and_show_the_gravest(user):
    banners = user.context.banners
    banners.post("grave", "<b>1</b>")
    for number in range(5):
        banners.post(str(number), "x" * 5000, Severity.INFO)
    user.sees("<b>1</b>")
    assert all(
        label.textFormat() == Qt.TextFormat.PlainText for label in banners.findChildren(QLabel)
    )
    assert (user.window.width(), user.window.height()) == (1366, 700)
    assert QTextDocumentFragment.fromHtml(tip("<b>1</b> &")).toPlainText() == "<b>1</b> &"


@pytest.mark.parametrize("error", [AmrError("It is broken."), KeyError("It is broken.")])
def test_a_failed_task_is_a_banner(user, error):
    def fail():
        raise error

    user.context.tasks.run(fail)
    user.sees("It is broken.")
    assert not QApplication.activeModalWidget()


def test_a_slow_answer_never_replaces_a_newer_one(user):
    tasks, go_on, answers = user.context.tasks, threading.Event(), []
    tasks.run(lambda: go_on.wait() and "old", answers.append, key="search")
    tasks.run(lambda: "new", answers.append, key="search")
    user.wait(lambda: answers)
    go_on.set()
    user.settle()
    assert answers == ["new"]
