"""What the Products page shows of one product, read from the disk in a task."""

from dataclasses import dataclass

from amr_desktop.core.errors import AmrError
from amr_desktop.core.model import Model
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.dataset import Entry, entries
from amr_desktop.storage.draft import DraftFolder
from amr_desktop.storage.product import Product, Release


@dataclass(frozen=True, slots=True, eq=False)
class Facts:
    product: Product
    releases: list[Release]
    model: Model | None  # None if its file is damaged. An earlier version may still be whole.
    problem: str
    takes: list[Entry]
    being_retrained: bool


def facts_of(workstation: Workstation, number: int) -> Facts:
    products = workstation.products
    releases, dataset = products.releases(number), products.recordings(number)
    try:
        model, problem = products.model(releases[0].model), ""
    except AmrError as error:
        model, problem = None, str(error)
    takes = entries(dataset) if dataset.is_dir() else []
    drafted = DraftFolder.of(workstation.folder, number).state.exists()
    return Facts(products.get(number), releases, model, problem, takes, drafted)
