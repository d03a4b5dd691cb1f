"""A product that is being set up or retrained. It is on the disk, so that the work can go on."""

import shutil
from dataclasses import dataclass, replace
from enum import StrEnum
from math import ceil
from pathlib import Path

from amr_desktop.core.errors import AmrError
from amr_desktop.core.settings import (
    MAX_WINDOW_S,
    PRESETS,
    InspectionSettings,
    Preset,
    RecognitionSettings,
    require_range,
)
from amr_desktop.storage import document
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.product import Product
from amr_desktop.storage.products import Products, Released

UNNAMED = "New product"
USUAL_INSPECTION = InspectionSettings(good="good")
_PRODUCT = Product(number=1, name=UNNAMED)
_KIND, _VERSION = "draft", 1


class Stage(StrEnum):
    NAME = "name"
    MICROPHONE = "microphone"
    BACKGROUND = "background"
    UNITS = "units"
    WINDOW = "window"
    REFERENCE = "reference"  # after the window, which its takes must cover
    REVIEW = "review"
    RELEASE = "release"


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    product: Product = _PRODUCT
    stage: Stage = Stage.NAME
    base: str = ""  # when retraining, the hash of the released model that the settings came from
    gives_verdicts: bool = True  # else it tells machines or operations apart
    take_s: float = 4.0
    inspection: InspectionSettings = USUAL_INSPECTION
    window_chosen: bool = False  # else it follows the proposal
    recognition: RecognitionSettings = PRESETS[Preset.DEFAULT]
    classifier_chosen: bool = False  # else it follows the recommendation
    reason: str = ""

    def __post_init__(self) -> None:
        require_range("The length of a take in seconds", self.take_s, 1, 2 * MAX_WINDOW_S)
        if self.stage not in self.stages:
            raise AmrError(f'This job has no step "{self.stage}".')

    @property
    def test_s(self) -> float:
        """How long a take must be to hold the listening window."""
        return ceil(self.inspection.skip_s + (self.inspection.seconds or self.take_s))

    @property
    def stages(self) -> list[Stage]:
        skipped = {Stage.NAME, Stage.REFERENCE} if self.base else set()
        if not self.gives_verdicts:
            skipped |= {Stage.REFERENCE, Stage.WINDOW}
        return [stage for stage in Stage if stage not in skipped]


def retraining(released: Released) -> Draft:
    """With the settings of the last release."""
    inspector = released.model.inspector
    draft = Draft(
        product=released.product,
        stage=Stage.UNITS,
        base=released.model_hash,
        gives_verdicts=inspector is not None,
        window_chosen=True,
        recognition=released.model.recogniser.settings,
        classifier_chosen=True,
    )
    if inspector is None:
        return draft
    inspection = InspectionSettings(
        good=inspector.good,
        false_rejects_percent=inspector.false_rejects_percent,
        skip_s=inspector.skip_s,
        seconds=inspector.seconds,
    )
    draft = replace(draft, inspection=inspection)
    return replace(draft, take_s=draft.test_s)


@dataclass(frozen=True, slots=True)
class DraftFolder:
    """There is one for a new product, and one for each product that is being retrained."""

    path: Path

    @classmethod
    def of(cls, folder: DataFolder, number: int | None = None) -> "DraftFolder":
        return cls(folder.path / "drafts" / ("new" if number is None else str(number)))

    @property
    def recordings(self) -> Path:
        """A new product's dataset. Retraining works on the product's own."""
        return self.path / "recordings"

    @property
    def reference(self) -> Path:
        """Apart from the dataset, where one unit's repeated takes could pass for several units."""
        return self.path / "reference"

    @property
    def state(self) -> Path:
        return self.path / "draft.json"

    def load(self) -> Draft | None:
        return document.load(self.state, _KIND, _VERSION, Draft) if self.state.exists() else None

    def save(self, draft: Draft) -> None:
        document.save(self.state, _KIND, _VERSION, draft)

    def discard(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)


def resume(folder: DraftFolder, products: Products, number: int | None) -> Draft:
    """The draft in this folder, or a fresh one: of a new product, or of the numbered one."""
    try:
        draft = folder.load()
    except AmrError:  # the recordings are the real work, and they are still there
        folder.state.replace(folder.state.with_stem("unreadable"))
        draft = None
    if number is None:
        return draft or Draft(product=Product(number=products.next_number(), name=UNNAMED))
    released = products.load(number)
    if draft and draft.base == released.model_hash:  # else there was a release or a rollback
        return replace(draft, product=released.product)
    return retraining(released)
