"""Setting the engineer's PIN, and locking the station."""

from PySide6.QtWidgets import QLineEdit

from amr_desktop.gui.context import Context
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.dialogs import Dialog
from amr_desktop.gui.widgets.layout import Card, form, row
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.storage.access import MIN_PIN_LENGTH, UNLOCKED_S


class PinCard(Card):
    def __init__(self, context: Context) -> None:
        super().__init__(tr("Engineer's PIN"))
        self._context, self._access = context, context.workstation.access
        self._shown: tuple[bool, bool] | None = None
        self._state = Label(role="muted", wrap=True)
        self._set = Button(tr("Set a PIN…"), self._ask)
        self._lock = Button(tr("Lock now"), self._access.lock, icon="locked")
        self.body.addLayout(row((self._state, 1), self._lock, self._set))
        self._refresh()
        context.while_visible(self, self._refresh)

    def _refresh(self) -> None:
        has_pin, locked = state = self._access.has_pin, self._access.locked
        if state == self._shown:
            return
        self._shown = state
        if not has_pin:
            text = tr("None is set, so anyone can train, and change limits and settings.")
        elif locked:
            text = tr("Locked. Training, limits and settings need the PIN.")
        else:
            text = tr("Unlocked until {minutes:g} minutes after the last change.")
        self._state.setText(text.format(minutes=UNLOCKED_S / 60))
        self._set.present(tr("Change the PIN…") if has_pin else tr("Set a PIN…"))
        self._lock.setVisible(has_pin and not locked)

    def _ask(self) -> None:
        self._context.as_engineer(lambda: PinDialog(self._context).open())


class PinDialog(Dialog):
    def __init__(self, context: Context) -> None:
        pin, again = (QLineEdit(echoMode=QLineEdit.EchoMode.Password) for _ in range(2))
        text = tr("Use {least} characters or more, and keep it safe: it cannot be looked up.")
        advice = Label(text.format(least=MIN_PIN_LENGTH), "muted", wrap=True)
        fields = form((tr("New PIN"), pin), (tr("Once more"), again))
        super().__init__(context.window, tr("The engineer's PIN"), tr("Set"), advice, fields)
        self.pin, self.again, self._context = pin, again, context

    def submit(self) -> None:
        pin, access = self.pin.text(), self._context.workstation.access
        if pin != self.again.text():
            self.refuse(tr("The two differ. Type the same PIN in both."))
            self.again.setFocus()
            self.again.selectAll()
            return
        self.ok.setEnabled(False)
        self._context.tasks.run(lambda: access.set_pin(pin), self._stored, self.refuse)

    def _stored(self, _: object) -> None:
        self._context.banners.tell(tr("The PIN is set."))
        self.accept()
