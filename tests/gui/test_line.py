"""The Line page, with a real PLC and a real broker."""

import socket
from contextlib import closing

from amr_desktop.gui.line.watch import install
from amr_desktop.gui.places import Place
from amr_desktop.line.settings import LineSettings, load_line, save_line
from amr_desktop.storage.product import Product
from tests.line.peers import START, Mbpoll, Mosquitto, Subscriber, free_port, listening, words
from tests.rig import pump_model


def lit(page):
    return {name for name, lamp in page.signals.lamps.items() if lamp.high}


def test_commissioning_a_station(start, data, tmp_path, request):
    broker, plc = Mosquitto(tmp_path / "broker"), Mbpoll(free_port())
    request.addfinalizer(broker.stop)
    broker.start()
    user = start()
    user.workstation.products.create(Product(number=5, name="Pump"), pump_model(), "for a test")
    page = user.go(Place.LINE)
    form = page.settings
    user.sees("No PLC is served")
    user.click(form.modbus)
    form.listen.setText("127.0.0.1:99999")
    user.click("Apply")
    user.sees("is no address to listen on")
    form.listen.setText(f"127.0.0.1:{plc.port}")
    user.click(form.mqtt)
    form.url.setText(f"mqtt://me:s3cret@127.0.0.1:{broker.port}")
    user.click("Apply")
    user.sees("Connected to 127.0.0.1")
    assert "s3cret" not in form.url.text() + form.password.text() + str(load_line(data))
    assert user.workstation.access.trail()[0].action == "line settings changed"
    user.sees("Only a microphone's results")
    user.wait(lambda: lit(page) == {"fault"})

    page.product.choose(5)
    page.product.activated.emit(page.product.currentIndex())
    user.wait(lambda: page.signals.values["Active product"].text() == "5")
    user.click("Start commissioning")
    user.sees("COMMISSIONING MODE")
    user.wait(lambda: lit(page) == {"ready"})
    with closing(Subscriber(broker)) as plant:
        plc.hold(10, *words("<b>7</b>"))
        user.sees("<b>7</b>")
        plc.coil(START, 0)
        plc.coil(START, 1)
        user.wait(lambda: "done" in lit(page))
        assert lit(page) == {"start", *plc.bits()}
        assert page.signals.values["Result's serial"].text() == "<b>7</b>"
        user.wait(lambda: plant.serials() == ["<b>7</b>"])

    user = start()
    user.wait(lambda: listening(plc.port) and plc.registers().reason == 407)
    assert not install(user.context).mark.isVisible()
    user.window.close()
    assert not listening(plc.port)


def test_changes_need_the_engineer(user, data):
    user.workstation.access.set_pin("1234")
    user.workstation.access.lock()
    page = user.go(Place.LINE)
    page.settings.listen.setText("127.0.0.1:1502")
    for button in ("Apply", "Start commissioning"):
        user.click(button)
        user.dialog().reject()
    user.settle()
    assert load_line(data) == LineSettings()
    assert not page.line.condition.commissioning


def test_a_port_that_is_busy_at_the_start_is_taken_when_it_is_free(start, data):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        save_line(data, LineSettings(modbus=True, listen=f"127.0.0.1:{port}"))
        user = start()
        user.sees("cannot listen for the PLC")
    install(user.context)._retry.start(0)
    user.wait(lambda: "line" not in user.context.banners.texts)
    assert listening(port)
