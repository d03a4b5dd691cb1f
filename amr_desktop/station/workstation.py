"""One station, put together on its data folder."""

import logging
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import Any

from amr_desktop import __version__
from amr_desktop.audio.choice import open_source
from amr_desktop.audio.source import Source
from amr_desktop.audio.speaker import Speaker
from amr_desktop.core.errors import AmrError
from amr_desktop.station.cycle import Station
from amr_desktop.station.listener import Listener
from amr_desktop.station.reference_checks import ReferenceChecks
from amr_desktop.storage.access import Access
from amr_desktop.storage.backup import finish_restore
from amr_desktop.storage.database import Database, now
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.history import History
from amr_desktop.storage.product import DEMO_NUMBER
from amr_desktop.storage.products import Products
from amr_desktop.storage.settings import Settings, SourceChoice, load_settings, save_settings

log = logging.getLogger(__name__)


class Workstation:
    """Its methods write to the disk, so the window calls them from a background task."""

    def __init__(self, folder: DataFolder, database: Database) -> None:
        self.folder = folder
        self.notices: list[str] = []  # what went wrong at the start
        self.access = Access(database)
        self.history = History(database, folder)
        self.products = Products(database, folder, self.access)
        self.checks = ReferenceChecks(database, self.access)
        self.speaker = Speaker()
        self._saving = threading.Lock()
        self.settings = self._load_settings()
        self.station = Station(
            self.history, self.products, self.checks, self.speaker, lambda: self.settings
        )
        self.listener = Listener(None, self.station)

    @classmethod
    @contextmanager
    def open(cls, folder: DataFolder, *, listen: bool = True) -> Iterator["Workstation"]:
        """Claim the folder and, to `listen`, open the remembered source. Then run the listener."""
        with folder.claimed():
            restored = finish_restore(folder)
            with closing(Database(folder.database, write=True)) as database:
                log.info("AMR Desktop %s started", __version__)
                workstation = cls(folder, database)
                if restored:
                    workstation.access.audit("backup restored", f"the old data is in {restored}")
                if listen:
                    workstation.listener.source = workstation._remembered_source()
                try:
                    yield workstation
                finally:
                    workstation.speaker.stop()
                    if workstation.listener.source:
                        workstation.listener.source.close()

    def change_settings(self, **fields: Any) -> None:
        replace(self.settings, **fields)  # refuses a wrong value
        detail = "; ".join(f"{name}: {value}" for name, value in fields.items())
        with self.access.change("settings changed", detail):
            self._save(**fields)

    def choose_source(self, choice: SourceChoice) -> None:
        self.access.require()
        source = open_source(choice)
        try:
            self.change_settings(source=choice)
        except AmrError:
            source.close()
            raise
        self.listener.use(source)

    def choose_product(self, number: int) -> None:
        """Any operator may. It waits for the listener, so never call it on that thread."""
        self.listener.submit(lambda: self.station.choose(number)).result()
        self.remember_product(number)

    def remember_product(self, number: int) -> None:
        if number != self.settings.product:
            self._save(product=number)

    def _save(self, **fields: Any) -> None:
        with self._saving:
            settings = replace(self.settings, **fields)
            save_settings(settings, self.folder.settings)
            self.settings = settings

    def _load_settings(self) -> Settings:
        path = self.folder.settings
        if not path.exists():
            return Settings(product=DEMO_NUMBER)
        try:
            return load_settings(path)
        except AmrError as error:
            kept = path.with_name(f"settings-{now():%Y%m%d-%H%M%S}.json")
            kept.write_bytes(path.read_bytes())
            self.notices.append(f'{error} It was kept as "{kept.name}". Check the settings.')
            return Settings()

    def _remembered_source(self) -> Source | None:
        if self.notices:
            return None  # the settings were damaged, and a guess could be the wrong microphone
        try:
            return open_source(self.settings.source)
        except AmrError as error:
            self.notices.append(str(error))
            return None
