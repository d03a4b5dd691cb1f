"""The station's products, their released models and their sounds.

Files are named by their content and written before the database names them. So a crash leaves
at worst a file that nothing uses, and no change touches a file that a test is reading.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from amr_desktop.core.errors import AmrError
from amr_desktop.core.model import Model
from amr_desktop.core.take import Take
from amr_desktop.storage.access import Access
from amr_desktop.storage.database import Database, now
from amr_desktop.storage.document import adapter
from amr_desktop.storage.files import bundled, write_bytes
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.model_file import encode_model, read_model
from amr_desktop.storage.product import DEMO_NUMBER, Product, Release
from amr_desktop.storage.sound_file import Sound, read_sound, write_sound

DEMO = Product(number=DEMO_NUMBER, name="Demo pump (simulated)", simulated=True)


@dataclass(frozen=True, slots=True, eq=False)
class Released:
    """A product with its current model, ready to test."""

    product: Product
    version: int
    model: Model
    model_hash: str


class Products:
    def __init__(self, database: Database, folder: DataFolder, access: Access) -> None:
        self._database, self._folder, self._access = database, folder, access
        self.revision = 0  # counts changes, so that the station knows when to look again

    def all(self) -> list[Product]:
        """By number, with the retired ones and without the demo line's."""
        with self._database.reading() as db:
            rows = db.execute("SELECT json FROM products ORDER BY number")
            return [adapter(Product).validate_json(row[0]) for row in rows]

    def get(self, number: int) -> Product:
        for product in [DEMO] if number == DEMO_NUMBER else self.all():
            if product.number == number:
                return product
        raise AmrError(f"There is no product number {number}.")

    def next_number(self) -> int:
        taken = {product.number for product in self.all()}
        return min(set(range(1, len(taken) + 2)) - taken)

    def releases(self, number: int) -> list[Release]:
        """The latest first."""
        sql = "SELECT * FROM releases WHERE product = ? ORDER BY version DESC"
        with self._database.reading() as db:
            return [
                Release(version, model, bool(provisional), datetime.fromisoformat(time), *who_why)
                for _, version, model, provisional, time, *who_why in db.execute(sql, (number,))
            ]

    def load(self, number: int) -> Released:
        product = self.get(number)
        if product.retired:
            raise AmrError(f'The product "{product.name}" is retired.')
        if number == DEMO_NUMBER:
            return Released(product, 1, *read_model(bundled("models", "demo-pump.json")))
        release = self.releases(number)[0]
        return Released(product, release.version, self.model(release.model), release.model)

    def model_path(self, model_hash: str) -> Path:
        return self._folder.products / "models" / f"{model_hash}.json"

    def model(self, model_hash: str) -> Model:
        model, found = read_model(self.model_path(model_hash))
        if found != model_hash:
            raise AmrError(f'"{self.model_path(model_hash)}" is not the model that was released.')
        return model

    def recordings(self, number: int) -> Path:
        """The dataset that the product is trained from."""
        return self._folder.products / str(number)

    def sound_path(self, name: str) -> Path:
        return self._folder.products / "sounds" / name

    def sound(self, name: str) -> Sound:
        return read_sound(self.sound_path(name))

    def keep_sound(self, take: Take) -> str:
        """Keep a good or reference take. Returns its name, for a `Product` to hold."""
        stem = self.sound_path(f"{take.fingerprint}x{take.rate}")
        return write_sound(stem, take.samples, take.rate).name

    def keep_model(self, model: Model) -> str:
        content, model_hash = encode_model(model)
        write_bytes(self.model_path(model_hash), content)
        return model_hash

    def create(self, product: Product, model: Model, reason: str) -> None:
        """Make a product, with this model as its first release."""
        self._access.require()
        if product.number in {DEMO_NUMBER, *(other.number for other in self.all())}:
            raise AmrError(f"Product number {product.number} is taken. Choose another.")
        model_hash = self.keep_model(model)
        with self._change("product created", product, reason) as db:
            db.execute("INSERT INTO products VALUES (?, ?)", (product.number, _json(product)))
            self._release(product, model_hash, model.provisional, reason)

    def update(self, product: Product) -> None:
        old, new = asdict(self.get(product.number)), asdict(product)
        changes = [f"{key} from {old[key]} to {new[key]}" for key in new if old[key] != new[key]]
        with self._change("product changed", product, "; ".join(changes)) as db:
            sql = "UPDATE products SET json = ? WHERE number = ?"
            db.execute(sql, (_json(product), product.number))

    def release(self, number: int, model: Model, reason: str) -> None:
        self._access.require()
        self._release(self.get(number), self.keep_model(model), model.provisional, reason)

    def roll_back(self, number: int, version: int) -> None:
        old = next(release for release in self.releases(number) if release.version == version)
        self.model(old.model)  # refuse now, not at the next test, if its file is damaged
        self._release(self.get(number), old.model, old.provisional, f"Back to version {version}")

    def _release(self, product: Product, model_hash: str, provisional: bool, reason: str) -> None:
        if not reason.strip():
            raise AmrError("Say why this model is released, for the audit trail.")
        with self._change("model released", product, f"{model_hash[:12]}, {reason}") as db:
            count = db.execute("SELECT count(*) FROM releases WHERE product = ?", (product.number,))
            row = (product.number, count.fetchone()[0] + 1, model_hash, provisional)
            row_end = (now().isoformat(), self._access.engineer, reason)
            db.execute("INSERT INTO releases VALUES (?, ?, ?, ?, ?, ?, ?)", row + row_end)

    @contextmanager
    def _change(self, action: str, product: Product, detail: str) -> Iterator[sqlite3.Connection]:
        if product.number == DEMO_NUMBER:
            raise AmrError("The demo line's product cannot be changed.")
        with self._access.change(action, f"{product.number} {product.name}: {detail}") as db:
            yield db
        self.revision += 1


def _json(product: Product) -> str:
    return adapter(Product).dump_json(product).decode()
