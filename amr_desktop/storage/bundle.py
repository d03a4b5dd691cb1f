"""A product with all that belongs to it, on its way into a station or out of one."""

import shutil
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from amr_desktop.core.errors import AmrError, Progress, SoundError, no_progress
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.model import Model
from amr_desktop.core.take import Take
from amr_desktop.storage import training_set
from amr_desktop.storage.dataset import entries
from amr_desktop.storage.product import DEMO_NUMBER, Product
from amr_desktop.storage.products import Products
from amr_desktop.storage.sound_file import Sound

MAX_REFERENCE_TAKES = 20


@dataclass(frozen=True, slots=True, eq=False)
class Bundle:
    product: Product  # the names of its sounds are given when it is installed
    model: Model
    good_take: Sound | None = None
    reference: Sequence[Sound] = ()
    recordings: Path | None = None


def bundle_of(products: Products, number: int) -> Bundle:
    product = products.get(number)
    return Bundle(
        product,
        products.model(products.releases(number)[0].model),
        products.sound(product.good_take) if product.good_take else None,
        [products.sound(name) for name in product.reference_takes],
        products.recordings(number),
    )


def is_taken(products: Products, number: int) -> bool:
    return number in {DEMO_NUMBER, *(product.number for product in products.all())}


def require_free(products: Products, number: int) -> None:
    if is_taken(products, number):
        raise AmrError(f"Product number {number} is taken. Choose another.")


def install(
    products: Products, bundle: Bundle, reason: str, progress: Progress = no_progress
) -> Product:
    """Make a new product, with its own copy of the recordings. It replaces nothing."""
    number = bundle.product.number
    require_free(products, number)
    home = products.recordings(number)
    if home.exists():  # a crash left it, before its product was made
        home.rename(home.with_name(f"{number}-unused-{uuid.uuid4().hex[:8]}"))
    try:
        if bundle.recordings:
            training_set.copy(bundle.recordings, home, progress)
        product = replace(
            bundle.product,
            good_take=keep(products, bundle.good_take) if bundle.good_take else None,
            reference_takes=tuple(keep(products, sound) for sound in bundle.reference),
            simulated=bundle.product.simulated or training_set.is_simulated(bundle.model),
            retired=False,
        )
        products.create(product, bundle.model, reason)
    except AmrError:
        shutil.rmtree(home, ignore_errors=True)
        raise
    return product


def release(products: Products, number: int, model: Model, reason: str) -> None:
    """A new version, which must suit the product as the last one did."""
    product = products.get(number)
    if training_set.is_simulated(model) and not product.simulated:
        raise AmrError(
            f'This model has heard takes from the demo line, and "{product.name}" tests real '
            f'units. Delete the takes named "{training_set.SYNTHETIC}…", and train again.'
        )
    if model.inspector is None and products.model(products.releases(number)[0].model).inspector:
        raise AmrError(
            f'This model has no good class, so "{product.name}" could give no verdict with it. '
            "Train it again, and say which class is good."
        )
    products.release(number, model, reason)


def keep(products: Products, sound: Sound) -> str:
    return products.keep_sound(Take("", "", "", sound.samples, sound.rate))


def typical_take(model: Model, dataset: Path | None) -> Sound | None:
    """The good take with the middle score, for an operator to compare a failed unit with."""
    if model.inspector is None or dataset is None or not dataset.is_dir():
        return None
    good = [take for take in model.inspector.held_out if take.label == model.inspector.good]
    name = sorted(good, key=lambda take: take.score)[len(good) // 2].name
    try:
        take = next(entry for entry in entries(dataset) if entry.name == name).load()
    except (StopIteration, SoundError):  # the folder has changed since the training
        return None
    return Sound(take.samples, take.rate)


def good_sound(model: Model, take: Take) -> Sound:
    found = model.inspect(take.samples, take.rate)
    if found.verdict != Verdict.PASS:
        raise AmrError(
            f'"{take.name}" does not pass, so it cannot be the good take. {found.reasons[0].text}'
        )
    return Sound(take.samples, take.rate)


def reference_sounds(model: Model, folder: Path) -> list[Sound]:
    """The takes in this folder, if later checks of the station can be compared with them."""
    takes = [entry.load() for entry in entries(folder)] if folder.is_dir() else []
    if len(takes) > MAX_REFERENCE_TAKES:
        raise AmrError(f"Keep up to {MAX_REFERENCE_TAKES} takes of the reference unit.")
    for take in takes:
        found = model.inspect(take.samples, take.rate)
        if found.verdict == Verdict.INVALID:
            raise AmrError(
                f'The take "{take.name}" was not properly heard. {found.reasons[0].text} '
                "Delete it from the takes of the reference unit."
            )
        if training_set.is_synthetic(take.name) and not training_set.is_simulated(model):
            raise AmrError(f'"{take.name}" is from the demo line. Record the real reference unit.')
    return [Sound(take.samples, take.rate) for take in takes]
