"""Bringing a product over from another station, whose microphone and bench were not these."""

from dataclasses import dataclass, replace
from pathlib import Path

from amr_desktop.core.errors import Progress, no_progress, part
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage import product_archive
from amr_desktop.storage.bundle import install, is_taken
from amr_desktop.storage.product import Product

IMPORTED = "This product was imported, and has not been checked on this station."


@dataclass(frozen=True, slots=True)
class Imported:
    product: Product
    old_number: int  # differs from its number here if that was taken
    gives_verdicts: bool


def import_product(
    workstation: Workstation, path: Path, progress: Progress = no_progress
) -> Imported:
    products = workstation.products
    workstation.access.require()
    with product_archive.opened(path, workstation.folder, part(progress, 0, 0.6)) as content:
        bundle, release = content
        number = old_number = bundle.product.number
        if is_taken(products, number):
            number = products.next_number()
        bundle = replace(bundle, product=replace(bundle.product, number=number))
        reason = (
            f"Imported from {path.name}: version {release.version}, released by "
            f"{release.engineer[:100]} on {release.time:%Y-%m-%d} ({release.reason[:500]})"
        )
        # Due before the product exists, so that no crash leaves it free to test.
        workstation.checks.demand(number, IMPORTED)
        try:
            product = install(products, bundle, reason, part(progress, 0.6, 1))
        except BaseException:
            workstation.checks.demand(number, "")  # the number is still free
            raise
    return Imported(product, old_number, bundle.model.inspector is not None)
