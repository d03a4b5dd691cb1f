"""Every signal between the PLC and the station, live."""

import time

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.layout import Card, row
from amr_desktop.gui.widgets.text import Label, ShortLabel, tr
from amr_desktop.line.services import Line
from amr_desktop.line.signals import (
    COILS,
    DISCRETE_INPUTS,
    PRODUCT,
    SERIAL,
    Words,
    legible,
    serial_text,
)

_COLOURS = {"pass": theme.PASS, "fail": theme.FAIL, "invalid": theme.RETEST, "fault": theme.FAIL}
_HOLDING = {"Product": "0", "Serial": "10–25"}
_INPUT = {
    "Heartbeat": "0",
    "Cycle": "1",
    "Reason": "2",
    "Score × 100": "3",
    "Active product": "4",
    "Result's serial": "10–25",
}
_RECENT_S = 2.0


class Lamp(Label):
    """One bit, by word as well as colour."""

    def __init__(self, address: int, name: str) -> None:
        super().__init__()
        self._title, self._colour = f"{address} {tr(name)}", _COLOURS.get(name, theme.ACCENT)
        self.high: bool | None = None
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setMinimumHeight(theme.TARGET + 4)
        self.light(False)

    def light(self, high: bool) -> None:
        if high != self.high:
            self.high = high
            ground = self._colour if high else theme.PAPER
            ink = (
                theme.MUTED if not high else theme.INK if ground == theme.RETEST else theme.SURFACE
            )
            self.setStyleSheet(f"background: {ground}; color: {ink}; border-radius: 6px")
            self.setText(f"{self._title}\n{tr('HIGH') if high else tr('low')}")


class SignalPanel(Card):
    def __init__(self, context: Context, line: Line) -> None:
        super().__init__(tr("Signals"))
        self._line = line
        self.lamps: dict[str, Lamp] = {}
        self.values: dict[str, ShortLabel] = {}
        self.contact, self.reason = Label(wrap=True), Label(wrap=True)
        self.body.addWidget(self.contact)
        self._add_bits(tr("Coils, written by the PLC"), COILS)
        self._add_registers(tr("Holding registers, written by the PLC"), _HOLDING)
        self._add_bits(tr("Discrete inputs"), DISCRETE_INPUTS)
        self._add_registers(tr("Input registers"), _INPUT)
        self.body.addWidget(self.reason)
        self.body.addStretch(1)
        context.while_visible(self, self._refresh)

    def _add_bits(self, title: str, names: tuple[str, ...]) -> None:
        lamps = {name: Lamp(address, name) for address, name in enumerate(names)}
        self.lamps |= lamps
        self.body.addWidget(Label(title, "small"))
        self.body.addLayout(row(*((lamp, 1) for lamp in lamps.values()), gap=6))

    def _add_registers(self, title: str, addresses: dict[str, str]) -> None:
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setColumnMinimumWidth(0, 50)
        grid.setColumnMinimumWidth(1, 120)
        grid.setColumnStretch(2, 1)
        for place, (name, address) in enumerate(addresses.items()):
            self.values[name] = ShortLabel()
            self.values[name].setFont(theme.font(14, bold=True))
            cells = Label(address, "muted"), Label(tr(name)), self.values[name]
            for across, cell in enumerate(cells):
                grid.addWidget(cell, place, across)
        self.body.addWidget(Label(title, "small"))
        self.body.addLayout(grid)

    def _refresh(self) -> None:
        self.contact.setText(self._contact())
        bits, texts, reason = (False,) * len(self.lamps), ["–"] * len(self.values), None
        if link := self._line.link:
            (coils, holding), (inputs, reason) = link.outputs(), link.explained()
            bits = coils + inputs.bits
            texts = [str(holding[PRODUCT]), _serial(holding[SERIAL])]
            texts += [*map(str, inputs.registers[: len(_INPUT) - 1]), _serial(inputs.serial)]
        for lamp, high in zip(self.lamps.values(), bits, strict=True):
            lamp.light(high)
        for label, text in zip(self.values.values(), texts, strict=True):
            label.setText(text)
        self.reason.say(reason.text if reason else "")

    def _contact(self) -> str:
        server = self._line.server
        if server is None:
            return tr("No PLC is served. Switch Modbus on, and apply.")
        if server.asked_at is None:
            text = tr("Listening on {place}. No PLC has asked yet.")
        elif time.monotonic() - server.asked_at < _RECENT_S:
            text = tr("Listening on {place}. {peer} is asking.")
        else:
            text = tr("Listening on {place}. {peer} last asked {seconds:.0f} s ago.")
        if server.turned_away:
            text += " " + tr("{stranger} is not listed, and was turned away.")
        return text.format(
            place=server.endpoint,
            peer=server.peer,
            seconds=time.monotonic() - (server.asked_at or 0),
            stranger=server.turned_away,
        )


def _serial(words: Words) -> str:
    return legible(serial_text(words)) or "–"
