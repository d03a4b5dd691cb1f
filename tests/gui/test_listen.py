import numpy as np
import pytest
import soundfile

from amr_desktop.audio import synth
from amr_desktop.audio.demo_line import DemoLine, Scene
from amr_desktop.audio.microphone import Microphone
from amr_desktop.core.origin import Origin
from amr_desktop.gui import theme
from amr_desktop.gui.live.strip import Strip
from amr_desktop.gui.places import Place


def test_a_first_start_runs_the_demo_line_marked_as_a_simulation(user):
    page = user.window.page(Place.LISTEN)
    user.sees("SIMULATION")
    user.window.top_bar.demo.machine.setCurrentText("Grinder")
    user.wait(lambda: page.answer.text == "grinder")
    assert max(page.bars.percents, key=page.bars.percents.get) == "grinder"
    strip = page.findChild(Strip)
    picture = strip.grab(strip.area).toImage()
    assert picture.pixelColor(picture.width() - 1, 1) == theme.class_colour("grinder")
    user.window.top_bar.demo.machine.setCurrentText("Hall only")
    user.wait(lambda: page.answer.text == "background")
    assert not user.context.banners.texts


def test_a_file_is_marked_a_strange_sound_is_unknown_and_its_end_is_told(user, tmp_path):
    seconds = np.arange(40_000) / 16_000
    soundfile.write(tmp_path / "<i>horn.wav", 0.3 * np.sign(np.sin(4000 * seconds)), 16_000)
    user.press("Ctrl+M")
    user.click("File")
    user.click("Listen")
    user.sees("Choose a file first")
    user.click("Choose")
    user.choose_file(tmp_path / "<i>horn.wav")
    user.click("Listen")
    user.sees("FILE, NOT LIVE")
    assert "<i>horn.wav" in user.window.top_bar.source.text()
    user.wait(lambda: user.window.page(Place.LISTEN).answer.text == "unknown")
    user.sees("has ended")
    assert user.workstation.listener.source.input.origin == Origin.FILE


@pytest.mark.parametrize(("mishap", "text"), [("unplug", "cannot be heard"), ("stall", "stopped")])
def test_a_lost_microphone_is_a_banner_until_it_returns(mic, start, mishap, text):
    user = start(Microphone())
    page = user.window.page(Place.LISTEN)
    user.wait(lambda: page.answer.text == "Listening…")
    getattr(mic, mishap)()
    user.wait(lambda: text in user.context.banners.texts.get("source", ""))
    user.wait(lambda: page.answer.text == "No sound")
    mic.plug_in()
    user.wait(
        lambda: page.answer.text == "Listening…" and "source" not in user.context.banners.texts
    )


def test_looking_again_for_devices_keeps_the_same_microphone(mic, start):
    first = Microphone(channel=2)
    user = start(first)
    listener = user.workstation.listener
    user.wait(lambda: user.context.monitor.snapshot.hearing)
    user.press("Ctrl+M")
    user.click("Microphone")
    user.click("Look again")
    user.wait(lambda: listener.source not in (None, first) and not listener.trouble)
    assert listener.source.input == first.input


def test_a_model_is_saved_and_opened_and_a_bad_one_changes_nothing(start, tmp_path):
    user = start(DemoLine(Scene(synth.PUMP), speed=4))
    user.click("Save as")
    user.choose_file(tmp_path / "hall 3")
    user.sees("Model: hall 3")
    (tmp_path / "cut.json").write_bytes((tmp_path / "hall 3.json").read_bytes()[:999])
    user.click("Open")
    user.choose_file(tmp_path / "cut.json")
    user.sees('"cut.json" is truncated')
    user = start(DemoLine(Scene(synth.PUMP), speed=4))
    user.sees("Model: hall 3")
    user.wait(lambda: user.window.page(Place.LISTEN).answer.text == "pump")
