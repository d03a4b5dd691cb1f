"""Listening to the bench between tests, for the hall's level and for a unit that starts."""

from amr_desktop.audio.source import Block
from amr_desktop.core.arrays import Samples
from amr_desktop.core.origin import Input
from amr_desktop.station.hall import HallWatch
from amr_desktop.station.onset import Onset, threshold_db
from amr_desktop.storage.product import Trigger
from amr_desktop.storage.products import Released


class Bench:
    """For one product on one input."""

    def __init__(self, released: Released, heard: Input) -> None:
        self.released, self.input = released, heard
        self.inspector = released.model.require_inspector()
        self.hall = HallWatch(released.model, heard.rate)
        self.disarm()

    def disarm(self) -> None:
        """The sound trigger waits for quiet again."""
        inspector, rate = self.inspector, self.input.rate
        threshold = threshold_db(inspector.unit_level_db, inspector.background_level_db)
        self._onset = Onset(threshold, rate, lambda step: inspector.level_db(step, rate))

    def hear(self, block: Block) -> Samples | None:
        """If the product starts by sound and a unit began: its sound so far."""
        self.hall.push(block.samples)
        if block.gap:
            self.disarm()
        by_sound = self.released.product.trigger == Trigger.SOUND
        return self._onset.push(block.samples) if by_sound else None
