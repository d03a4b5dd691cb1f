"""What the wizard's steps share: the draft, its recordings, and the model trained from them."""

import threading
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from amr_desktop.core.errors import AmrError
from amr_desktop.core.recognition.comparison import Comparison
from amr_desktop.core.settings import Classifier
from amr_desktop.core.take import BACKGROUND, folded
from amr_desktop.gui.context import Context
from amr_desktop.gui.record.recordings import Listed, Recordings
from amr_desktop.station.preparation import Prepared
from amr_desktop.storage.dataset import Entry
from amr_desktop.storage.draft import Draft, DraftFolder
from amr_desktop.storage.training_set import vouch, vouched

_TRAINED_FROM = (
    "gives_verdicts",
    "inspection",
    "window_chosen",
    "recognition",
    "classifier_chosen",
)


class Session(QObject):
    """Every change is saved at once, and one that bears on the model drops the model."""

    changed = Signal()
    outdated = Signal()
    begun = Signal()  # on another draft

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.context = context
        self.draft, self.folder = Draft(), DraftFolder.of(context.workstation.folder)
        self.recordings = Recordings(context, self.folder.recordings)
        self.reference = Recordings(context, self.folder.reference)
        self.prepared: Prepared | None = None
        self.comparison: Comparison | None = None
        self._saving = threading.Lock()
        self._unsaved: dict[DraftFolder, Draft] = {}
        self._listed: list[Listed] = []
        self.recordings.changed.connect(self._follow_takes)
        self.reference.changed.connect(self.changed)

    @property
    def takes(self) -> list[Entry]:
        return [take.entry for take in self.recordings.takes if not take.problem]

    @property
    def good_takes(self) -> list[Entry]:
        return [take for take in self.takes if self.is_good(take.label)]

    def is_good(self, label: str) -> bool:
        return folded(label) == folded(self.draft.inspection.good)

    def units(self) -> Counter[str]:
        """How many different units each class has."""
        units = {(take.label, take.unit) for take in self.takes if take.label != BACKGROUND}
        return Counter(label for label, _ in sorted(units))

    def begin(self, folder: DraftFolder, draft: Draft) -> None:
        self.folder, self.draft = folder, draft
        own = self.context.workstation.products.recordings(draft.product.number)
        self.recordings.open(own if draft.base else folder.recordings)
        self.reference.open(folder.reference)
        self.begun.emit()
        self.outdate()

    def change(self, **fields: Any) -> None:
        old = self.draft
        if self._save(**fields):
            if any(getattr(old, name) != getattr(self.draft, name) for name in _TRAINED_FROM):
                self.outdate()
            self.changed.emit()

    def change_inspection(self, **fields: Any) -> None:
        self.change(inspection=replace(self.draft.inspection, **fields))

    def choose_classifier(self, classifier: Classifier) -> None:
        recognition = replace(self.draft.recognition, classifier=classifier)
        self._save(recognition=recognition, classifier_chosen=True)
        self.outdate(self.comparison)

    def move_limit(self, false_rejects_percent: float) -> None:
        """Raises `AmrError` if the hall alone would pass at that limit."""
        assert self.prepared is not None
        self.prepared = self.prepared.at_rate(false_rejects_percent)
        settings = replace(self.draft.inspection, false_rejects_percent=false_rejects_percent)
        self._save(inspection=settings)

    def keep(self, take: Entry, wanted: bool) -> None:
        """Vouch for a suspect take, or take that back."""
        context, dataset = self.context, self.recordings.folder

        def work() -> None:
            context.workstation.access.require()
            own = {take.load().fingerprint}
            with self._saving:
                vouch(dataset, vouched(dataset) | own if wanted else vouched(dataset) - own)
            action = "suspect take kept" if wanted else "suspect take no longer kept"
            context.workstation.access.audit(action, f"{self.draft.product.name}: {take.name}")

        context.tasks.run(work, lambda _: self.outdate(self.comparison))

    def outdate(self, comparison: Comparison | None = None) -> None:
        self.prepared, self.comparison = None, comparison
        self.outdated.emit()

    def _follow_takes(self) -> None:
        self._stay_unlocked()
        if self.recordings.takes != self._listed:
            self._listed = self.recordings.takes
            self.outdate()
        self.changed.emit()

    def _save(self, **fields: Any) -> bool:
        draft = replace(self.draft, **fields)
        if draft == self.draft:
            return False
        self.draft = self._unsaved[self.folder] = draft
        self._stay_unlocked()
        self.context.tasks.run(self.flush)
        return True

    def flush(self) -> None:
        """Tasks may overtake each other, so each writes whatever is the latest by then."""
        with self._saving:
            while self._unsaved:
                folder, draft = self._unsaved.popitem()
                folder.save(draft)

    def _stay_unlocked(self) -> None:
        with suppress(AmrError):
            self.context.workstation.access.require()
