"""Setting the engineer's PIN, and locking the station."""

from amr_desktop.gui.context import Context
from amr_desktop.gui.settings.pin_dialog import PinDialog
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.layout import Card, row
from amr_desktop.gui.widgets.text import Label, tr
from amr_desktop.storage.access import UNLOCKED_S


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
