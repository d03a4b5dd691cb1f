"""The Settings page."""

from amr_desktop.gui import theme
from amr_desktop.gui.context import Context
from amr_desktop.gui.page import Page
from amr_desktop.gui.settings.data_card import DataCard
from amr_desktop.gui.settings.pin_card import PinCard
from amr_desktop.gui.settings.station_card import StationCard
from amr_desktop.gui.settings.trail_card import TrailCard
from amr_desktop.gui.widgets.layout import STRETCH, column, row, scrolling


class SettingsPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.station, self.pin = StationCard(context), PinCard(context)
        self.data, self.trail = DataCard(context), TrailCard(context)
        cards = scrolling(column(self.station, self.pin, self.data, STRETCH))
        cards.setFixedWidth(540)
        self.setLayout(row(cards, (self.trail, 1), gap=theme.GAP, margin=theme.MARGIN))

    def enter(self, argument: object) -> None:
        self.station.reset()
        self.data.refresh()
        self.trail.refresh()
