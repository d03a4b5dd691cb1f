"""Bringing a product over from another station, or from another number."""

from dataclasses import dataclass, replace
from pathlib import Path

from amr_desktop.core.errors import AmrError, Progress, no_progress, part
from amr_desktop.core.origin import Input, Origin
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage import product_archive
from amr_desktop.storage.bundle import Bundle, bundle_of, install, is_taken, require_free
from amr_desktop.storage.product import Product

IMPORTED = "This product was imported, and has not been checked on this station."
_ANY_MICROPHONE = Input(Origin.MICROPHONE, "", 1, 0)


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
        product = _install(workstation, bundle, reason, IMPORTED, part(progress, 0.6, 1))
    return Imported(product, old_number, bundle.model.inspector is not None)


def renumber(workstation: Workstation, product: Product, old_number: int) -> Product:
    """Results never change, so they keep the old number, whose product is retired."""
    workstation.access.require()
    old = bundle_of(workstation.products, old_number)
    # With a reference unit, a new number is due anyway. Without, a check that is due goes along.
    due = workstation.checks.why_due(replace(old.product, reference_takes=()), _ANY_MICROPHONE)
    new = _install(workstation, replace(old, product=product), f"Was number {old_number}", due)
    workstation.products.update(replace(old.product, retired=True))
    return new


def _install(
    workstation: Workstation,
    bundle: Bundle,
    reason: str,
    due: str | None,
    progress: Progress = no_progress,
) -> Product:
    """The check is due before the product exists, so that no crash leaves it free to test."""
    number = bundle.product.number
    require_free(workstation.products, number)
    workstation.checks.demand(number, due or "")
    try:
        return install(workstation.products, bundle, reason, progress)
    except AmrError:
        workstation.checks.demand(number, "")  # the number is still free
        raise
