"""Recording or importing the units: good and perhaps faulty ones, or each kind of machine."""

from dataclasses import replace

from amr_desktop.core.inspection.inspector import MIN_TAKES, SETTLED_UNITS
from amr_desktop.core.settings import MAX_WINDOW_S
from amr_desktop.core.take import BACKGROUND
from amr_desktop.gui.record.label_field import LabelField
from amr_desktop.gui.widgets.controls import Button, Choice, Number
from amr_desktop.gui.widgets.layout import form, panel, row
from amr_desktop.gui.widgets.text import Label, counted, tr
from amr_desktop.gui.wizard import demo_bench
from amr_desktop.gui.wizard.collector import Order
from amr_desktop.gui.wizard.recording_desk import RecordingDesk
from amr_desktop.gui.wizard.session import Session
from amr_desktop.gui.wizard.step import Step
from amr_desktop.storage.product import Trigger
from amr_desktop.storage.training_set import is_synthetic

ADVISED_UNITS, ADVISED_OF_EACH = 20, 5
_NAMED = 5  # classes, of those with the fewest takes


class UnitsStep(Step):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Units"), tr("Record the units, one after another"))
        self.kind = Choice([(tr("Good units"), True), (tr("Faulty units (optional)"), False)])
        self.label = LabelField(session.recordings)
        self.seconds = Number(1, 1, 2 * MAX_WINDOW_S, "s")
        self.good = Choice[str | None]()
        self._form = form(
            (tr("Recording"), self.kind),
            (tr("Its name"), self.label),
            (tr("Each take lasts"), self.seconds),
            (tr("The good class is"), self.good),
        )
        self._fields = panel(self._form)
        mixed = Label(tr("Some takes are from the demo line."), "problem", wrap=True)
        self._mixed = panel(row((mixed, 1), Button(tr("Delete those"), self._delete_simulated)))
        self.desk = RecordingDesk(
            self.context, session.recordings, self._order, "", self._fields, self._mixed
        )
        self.setLayout(row(self.desk))
        self.kind.activated.connect(self._arrange)
        self.label.editTextChanged.connect(self._arrange)
        self.seconds.valueChanged.connect(lambda seconds: session.change(take_s=seconds))
        self.good.activated.connect(self._choose_good)
        self.desk.collector.busy_changed.connect(self._fields.setDisabled)
        self.desk.collector.accepted.connect(self._accepted)
        session.changed.connect(self._arrange)
        session.begun.connect(self.label.clearEditText)
        session.begun.connect(lambda: self.kind.choose(True))

    def enter(self) -> None:
        demo_bench.play(self.context, demo_bench.HALL)
        self.seconds.setValue(self.session.draft.take_s)
        judges, demo = self.session.draft.gives_verdicts, demo_bench.on_demo_line(self.context)
        examples = {
            (True, False): tr("bearing, rattle…"),
            (True, True): tr("whine, tick, hiss or wobble"),
            (False, False): tr("grinding, drilling…"),
            (False, True): tr("pump, fan, drill, grinder or compressor"),
        }
        if field := self.label.lineEdit():
            field.setPlaceholderText(examples[judges, demo])
        self.desk.about.setText(
            tr(
                "Press Record hands-free, then start and stop one unit after another, as in a "
                "test. Each take counts as a different unit. Or import recordings."
            )
            if judges
            else tr(
                "Name a machine or operation, and record it at its usual speeds and loads. Then "
                "name the next. Or import a folder that holds a folder for each."
            )
        )
        self._arrange()
        (self.desk.collector.auto if judges else self.label).setFocus()

    def lacking(self) -> str:
        if not self.session.draft.gives_verdicts:
            return "" if len(self.session.units()) > 1 else tr("Record at least two classes.")
        text = tr("At least {count} takes of good units are needed.").format(count=MIN_TAKES)
        return text if len(self.session.good_takes) < MIN_TAKES else ""

    def _order(self) -> Order:
        draft, label, known = self.session.draft, self.label.label, self.session.takes
        if not draft.gives_verdicts:
            return Order(label, draft.take_s, demo_bench.machine(label), known)
        if self.kind.value:
            return Order(draft.inspection.good, draft.take_s, demo_bench.GOOD_UNIT, known, True)
        label = "" if self.session.is_good(label) else label  # a faulty unit never joins them
        return Order(label, draft.take_s, demo_bench.faulty_unit(label), known)

    def _accepted(self, by_sound: bool) -> None:
        draft = self.session.draft
        if by_sound and draft.gives_verdicts and not draft.base:  # tests begin as the takes did
            self.session.change(product=replace(draft.product, trigger=Trigger.SOUND))

    def _choose_good(self) -> None:
        if self.good.value:
            self.session.change_inspection(good=self.good.value)

    def _delete_simulated(self) -> None:
        takes = self.session.takes
        self.session.recordings.delete([take for take in takes if is_synthetic(take.name)])

    def _arrange(self) -> None:
        session = self.session
        judges, units = session.draft.gives_verdicts, session.units()
        good = next(filter(session.is_good, units), None)
        self.desk.takes.label = self._order().label
        self._form.setRowVisible(self.kind, judges)
        self._form.setRowVisible(self.label, not (judges and self.kind.value))
        # Imported folders have their own names, such as "OK".
        foreign = bool(units) and good != "good" and not session.draft.base
        self._form.setRowVisible(self.good, judges and foreign)
        options = [(tr("Choose…"), None), *((label, label) for label in units)]
        if [text for text, _ in options] != list(map(self.good.itemText, range(self.good.count()))):
            self.good.offer(options)
        self.good.choose(good)
        simulated = [is_synthetic(take.name) for take in session.takes]
        real = not (all(simulated) and demo_bench.on_demo_line(self.context))
        self._mixed.setVisible(any(simulated) and real and not session.draft.product.simulated)
        if judges:
            self._count_good(units.pop(good or BACKGROUND, 0), units.total())
        else:
            fewest = min(units.values()) if len(units) > 1 else 0
            each = ", ".join(
                f"{label} ({count})" for label, count in units.most_common()[::-1][:_NAMED]
            )
            advice = tr("{count} or more takes of each are advised.").format(count=ADVISED_OF_EACH)
            classes = counted(len(units), tr("class"), tr("classes"))
            self.desk.count(
                classes, fewest / ADVISED_OF_EACH, f"{advice} {each}{'…' * (len(units) > _NAMED)}"
            )

    def _count_good(self, good: int, faulty: int) -> None:
        text = counted(good, tr("good unit"), tr("good units"))
        text += tr(", {count} faulty").format(count=faulty) if faulty else ""
        if good < SETTLED_UNITS:
            advice = tr(
                "{advised} are advised. With fewer than {settled}, results are provisional."
            )
        elif good < ADVISED_UNITS:
            advice = tr("{advised} are advised, from several batches if you can.")
        else:
            advice = tr("That is enough to begin with. More make the limit surer.")
        advice = advice.format(advised=ADVISED_UNITS, settled=SETTLED_UNITS)
        self.desk.count(text, good / ADVISED_UNITS, advice)
