"""From a draft to a model, and from there to a release."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from amr_desktop.core.errors import AmrError, Progress, no_progress, part
from amr_desktop.core.inspection.guidance import propose_window
from amr_desktop.core.inspection.notes import inspector_notes
from amr_desktop.core.model import Model
from amr_desktop.core.recognition.comparison import Comparison, compare
from amr_desktop.core.settings import InspectionSettings, RecognitionSettings
from amr_desktop.core.take import Take, folded
from amr_desktop.core.training import train
from amr_desktop.storage import bundle
from amr_desktop.storage.dataset import load_dataset
from amr_desktop.storage.draft import Draft, DraftFolder
from amr_desktop.storage.products import Products
from amr_desktop.storage.training_set import vouched


@dataclass(frozen=True, slots=True, eq=False)
class Prepared:
    model: Model
    inspection: InspectionSettings | None  # exactly as it was trained
    comparison: Comparison | None
    kept: tuple[str, ...]  # the takes that the engineer vouches for
    unread: list[str]

    def at_rate(self, false_rejects_percent: float) -> "Prepared":
        """What training with this rate gives, without training again."""
        assert self.inspection is not None
        old = self.model.require_inspector()
        new = old.at_rate(false_rejects_percent)
        notes = (*inspector_notes(new), *self.model.notes[len(inspector_notes(old)) :])
        return replace(
            self,
            model=replace(self.model, inspector=new, notes=notes),
            inspection=replace(self.inspection, false_rejects_percent=false_rejects_percent),
        )

    def train_options(self) -> list[str]:
        """The options with which `amr train` makes this very model from the same folder."""
        mine, usual = (_options(s) for s in (self.model.recogniser.settings, RecognitionSettings()))
        options = [f"--{name}={value}" for name, value in mine.items() if value != usual[name]]
        if settings := self.inspection:
            options += [
                f"--good={settings.good}",
                f"--false-rejects={settings.false_rejects_percent}",
                f"--skip={settings.skip_s}",
                f"--seconds={settings.seconds}",
                *(f"--keep={name}" for name in settings.keep),
            ]
        return options


def _options(settings: RecognitionSettings) -> dict[str, object]:
    features = settings.features
    return {
        "classifier": settings.classifier,
        "neighbours": settings.neighbours,
        "shrinkage": settings.shrinkage,
        "scale": features.scale,
        "filters": features.filters,
        "coefficients": features.coefficients,
        "frame-ms": features.frame_ms,
        "overlap": features.overlap_percent,
        "low-hz": features.low_hz,
        "high-hz": features.high_hz,
    }


def proposed_window(takes: Sequence[Take], good: str) -> tuple[float, float]:
    return propose_window([take for take in takes if folded(take.label) == folded(good)])


def prepare(
    dataset: Path,
    draft: Draft,
    comparison: Comparison | None = None,
    progress: Progress = no_progress,
) -> Prepared:
    """Give the `comparison` of an earlier call if only the choice of classifier has changed."""
    found = load_dataset(dataset, None, part(progress, 0, 0.1))
    if not found.takes:
        raise AmrError(" ".join(found.unread))
    fingerprints = vouched(dataset)
    kept = tuple(take.name for take in found.takes if take.fingerprint in fingerprints)
    recognition, inspection, done = draft.recognition, None, 0.1
    if draft.gives_verdicts:
        inspection = replace(draft.inspection, keep=kept)
        if not draft.window_chosen:
            skip_s, seconds = proposed_window(found.takes, inspection.good)
            inspection = replace(inspection, skip_s=skip_s, seconds=seconds)
    else:
        done = 0.7
        comparison = comparison or compare(found.takes, recognition, part(progress, 0.1, done))
        if not draft.classifier_chosen:
            recognition = replace(recognition, classifier=comparison.recommended)
    model = train(found.takes, recognition, inspection, part(progress, done, 1))
    return Prepared(model, inspection, comparison, kept, found.unread)


def release_draft(products: Products, folder: DraftFolder, draft: Draft, model: Model) -> int:
    """Returns the product's number. The draft goes only once all of it is in the product."""
    number = draft.product.number
    if draft.base:
        bundle.release(products, number, model, draft.reason)
        product = products.get(number)
        if not product.good_take and (
            good := bundle.typical_take(model, products.recordings(number))
        ):
            products.update(replace(product, good_take=bundle.keep(products, good)))
    else:
        good = bundle.typical_take(model, folder.recordings)
        reference = bundle.reference_sounds(model, folder.reference) if model.inspector else []
        new = bundle.Bundle(draft.product, model, good, reference, folder.recordings)
        bundle.install(products, new, draft.reason)
    folder.discard()
    return number
