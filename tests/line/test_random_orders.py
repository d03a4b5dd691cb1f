"""The handshake and a real station, driven through random orders of events."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from amr_desktop.audio.source import Trouble, TroubleCode
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.core.origin import Origin
from amr_desktop.core.take import Take
from amr_desktop.line.condition import Condition
from amr_desktop.line.plc import PlcLink
from amr_desktop.line.signals import NO_SERIAL
from amr_desktop.storage.attempt import Kind
from amr_desktop.storage.history import Query
from amr_desktop.storage.product import Product
from tests.line.peers import ABORT, ACKNOWLEDGE, START, words
from tests.rig import open_rig, pump, pump_model


class World:
    """Does things to a station, and keeps its own account of what the PLC may then read."""

    def __init__(self, rig, rng):
        self.rig, self.rng, self.listener = rig, rng, rig.workstation.listener
        products = rig.workstation.products
        take = products.keep_sound(Take("reference", "good", "1", pump(), 48_000))
        checked = Product(number=2, name="Checked", reference_takes=(take,))
        products.create(checked, pump_model(), "for a test")
        self.condition = Condition()
        self.listener.ears.append(self.condition)
        self.link = PlcLink(rig.workstation, self.condition)
        self.link.attach()
        self.coils, self.serial, self.product = [None, False, False], "", 0
        self.owed = self.held = None
        self.good = self.spoilt = False
        self.position, self.serials = 0, 0
        self.answers = []

    def write(self, address, *values):
        before, old = self.link.inputs(), list(self.coils)
        self.coils[address : address + len(values)] = values
        self.link.write_coils(address, values)
        if self.coils[ACKNOWLEDGE] and not old[ACKNOWLEDGE]:
            self.held = None
        if self.coils[START] and old[START] is False and before.ready:
            self.owed, self.serial = (self.serial, self.product), ""
            self.good, self.spoilt = self.rng.random() < 0.7, False
            self.position = 0
            assert self.link.outputs()[1][10:] == NO_SERIAL
        self.spoilt |= bool(self.owed and self.coils[ABORT])

    def write_any(self):
        address = self.rng.randrange(3)
        self.write(
            address, *(self.rng.random() < 0.5 for _ in range(self.rng.randint(1, 3 - address)))
        )

    def behave(self):
        """What a sound PLC would do next, so that cycles do happen."""
        inputs = self.link.inputs()
        if inputs.verdict:
            self.write(ACKNOWLEDGE, not self.coils[ACKNOWLEDGE])
        elif inputs.ready and self.coils == [False] * 3:
            self.write_serial()
            self.write(START, True)
        elif not inputs.busy:
            self.write(START, False, False, False)

    def write_serial(self):
        self.serials += 1
        self.serial = f"S{self.serials}"
        self.link.write_registers(10, words(self.serial))

    def write_product(self):
        self.product = self.rng.choice([0, 1, 1, 1, 2, 9])
        self.link.write_registers(0, [self.product])

    def hear(self, gap=False):
        sound = pump(None if self.good or not self.owed else Defect.WHINE)
        if self.rig.station.status.phase == "idle":
            self.position = 0
        else:
            self.spoilt |= gap
        block = sound[self.position : self.position + 24_001]
        self.position = (self.position + len(block)) % 48_002
        self.rig.deliver(self.rig.block(block, gap))

    def lose_sound(self):
        if self.rng.random() < 0.5:
            self.hear(gap=True)
        else:
            self.spoilt |= self.rig.station.status.phase == "listening"
            self.rig.deliver(Trouble(TroubleCode.LOST, "Unplugged."))

    def obey(self):
        self.listener.step(0)

    def operate(self):
        station = self.rig.station
        self.listener.submit(self.rng.choice([station.check_reference, lambda: station.start("X")]))

    def change_source(self):
        origin = self.rng.choice([Origin.MICROPHONE] * 4 + [Origin.DEMO, Origin.FILE])
        self.rig.source.input = replace(self.rig.source.input, origin=origin)

    def hear_with_a_full_disk(self):
        def refuse(*_):
            raise AmrError("The disk is full.")

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(self.rig.history, "add", refuse)
            self.hear()
        self.rig.station._disk._due = 0  # or it would wait a second before it tries again

    def check(self):
        inputs = self.link.inputs()
        ready, busy, done, *verdicts, fault = inputs.bits
        assert sum(verdicts) == done
        assert not (ready and (fault or busy or done or self.coils[START] or self.coils[1]))
        answer = inputs.verdict, inputs.cycle, inputs.serial, inputs.score
        if self.owed and done:
            self.check_answer(inputs)
            self.owed, self.held = None, answer
        assert busy == bool(self.owed)
        assert (answer if done else None) == self.held

    def check_answer(self, inputs):
        (serial, product), stored = self.owed, self.rig.history.get(inputs.cycle)
        assert (stored.serial, list(inputs.serial)) == (serial, words(serial))
        assert stored.kind != Kind.REFERENCE
        assert stored.product == product or not product
        assert not self.answers or inputs.cycle > self.answers[-1].cycle
        assert inputs.verdict == stored.inspection.verdict
        if inputs.verdict == Verdict.PASS:
            assert self.good and not self.spoilt
            assert stored.input.origin == Origin.MICROPHONE
        self.answers.append(inputs)


@pytest.mark.parametrize(
    "seed", [0, 1, 2, *(pytest.param(n, marks=pytest.mark.trial) for n in range(3, 60))]
)
def test_no_order_of_events_gives_a_pass_that_was_not_earned(tmp_path, seed):
    rng = random.Random(seed)
    with open_rig(tmp_path) as rig:
        world = World(rig, rng)
        weights = {
            world.behave: 30,
            world.hear: 30,
            world.obey: 5,
            world.write_any: 8,
            world.write_serial: 3,
            world.write_product: 4,
            world.operate: 5,
            world.lose_sound: 2,
            world.change_source: 2,
            world.hear_with_a_full_disk: 2,
        }
        for event in rng.choices(list(weights), list(weights.values()), k=1000):
            event()
            world.check()
        for _ in range(6):  # whatever is owed, is answered
            world.hear()
            world.check()
        assert not world.owed
        stored = [each for origin in Origin for each in rig.history.each(Query(origin=origin))]
        assert sum(each.kind != Kind.REFERENCE for each in stored) == len(world.answers)
        assert set(Counter(answer.verdict for answer in world.answers)) >= {"PASS", "INVALID"}


def test_a_start_that_meets_a_reference_check_does_not_get_its_pass(tmp_path):
    with open_rig(tmp_path) as rig:
        world = World(rig, random.Random(0))
        rig.station.choose(2)
        rig.workstation.checks.passed(rig.workstation.products.get(2), rig.source.input)
        world.hear()
        world.write(START, False)
        world.listener.submit(rig.station.check_reference)
        world.write(START, True)
        world.obey()
        rig.feed(pump())
        kinds = [(each.kind, each.outcome) for each in rig.history.each(Query())]
        assert kinds == [(Kind.REFERENCE, Verdict.PASS), (Kind.REFUSED, Verdict.INVALID)]
        inputs = world.link.inputs()
        assert (inputs.verdict, inputs.cycle, inputs.reason) == (Verdict.INVALID, 2, 304)
