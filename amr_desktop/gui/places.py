"""The pages of the window. Each is imported and built on its first visit."""

from enum import Enum


class Place(Enum):
    """Its title, icon, page of the manual, and class inside `amr_desktop.gui`."""

    STATION = "Station", "station", "operator.md", "station.page.StationPage"
    LISTEN = "Listen", "listen", "window.md", "listen.page.ListenPage"
    RECORD = "Record", "microphone", "window.md", "record.page.RecordPage"
    PRODUCTS = "Products", "products", "product-setup.md", "products.page.ProductsPage"
    HISTORY = "History", "history", "reports.md", "history.page.HistoryPage"
    REPORTS = "Reports", "reports", "reports.md", "reports.page.ReportsPage"
    LINE = "Line", "line", "line.md", "line.page.LinePage"
    SETTINGS = "Settings", "settings", "station.md", "settings.page.SettingsPage"

    def __init__(self, title: str, icon: str, doc: str, home: str) -> None:
        self.title, self.icon, self.doc, self.home = title, icon, doc, home
