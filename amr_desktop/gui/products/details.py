"""One product: its settings, its sounds and its released versions."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal

from amr_desktop.gui.context import Context
from amr_desktop.gui.open_model import Trained
from amr_desktop.gui.places import Place
from amr_desktop.gui.products.change_dialog import ChangeDialog
from amr_desktop.gui.products.edit_dialog import EditDialog
from amr_desktop.gui.products.facts import Facts
from amr_desktop.gui.products.form import trigger_text
from amr_desktop.gui.products.release_dialog import ReleaseDialog
from amr_desktop.gui.products.wording import cautions, product_caption, summary
from amr_desktop.gui.widgets.controls import Button
from amr_desktop.gui.widgets.dialogs import ask_file, confirm, model_kinds, sound_kinds
from amr_desktop.gui.widgets.layout import STRETCH, Card, form, panel, row
from amr_desktop.gui.widgets.table import Cell, Table
from amr_desktop.gui.widgets.text import Label, ShortLabel, counted, tr
from amr_desktop.storage import bundle
from amr_desktop.storage.dataset import Entry
from amr_desktop.storage.draft import DraftFolder
from amr_desktop.storage.model_file import load_model
from amr_desktop.storage.product import Release


class Details(Card):
    changed = Signal(int)  # the number of the product to show
    wanted_retraining, wanted_reference, wanted_export = Signal(), Signal(), Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._products = context, context.workstation.products
        self.facts: Facts
        self._name = ShortLabel(role="title")
        self._about, self._caution = Label("", "muted", wrap=True), Label("", "problem", wrap=True)
        self._use = Button(tr("Test with it"), self._put_to_use, kind="primary", icon="station")
        self._retrain = Button(tr("Retrain"), self.wanted_retraining.emit, icon="microphone")
        self._retire = Button(tr("Retire"), self._toggle_retired)
        self._edit = Button(tr("Edit…"), self._ask_settings, icon="settings")
        export = Button(tr("Export…"), self.wanted_export.emit, icon="export")
        hint = tr("Forget the settings that were not released. The recordings stay.")
        self._forget = Button(tr("Start again"), self._forget_draft, hint=hint)
        actions = row(
            self._use, self._retrain, self._forget, self._edit, export, STRETCH, self._retire
        )

        self._good, self._reference = ShortLabel(), ShortLabel()
        self._hear = Button(tr("Hear it"), self._play_good, icon="play")
        self._remove = Button(tr("Remove"), self._remove_reference)
        choose = Button(tr("Choose…"), self._ask_good, icon="folder")
        record = Button(tr("Record…"), self.wanted_reference.emit, icon="record")
        self._sounds = panel(
            form(
                (tr("Good take"), row((self._good, 1), self._hear, choose)),
                (tr("Reference unit"), row((self._reference, 1), self._remove, record)),
            )
        )

        titles = [tr("Version"), tr("Released"), tr("By"), tr("Why")]
        self.versions = Table[Release](titles, self._cells, wide=3)
        self.versions.setAccessibleName(tr("Versions"))
        self._back = Button(tr("Go back to this version"), self._roll_back, icon="undo")
        from_file = Button(tr("Release a model file…"), self._ask_model, icon="file")
        for part in (self._name, self._about, self._caution):
            self.body.addWidget(part)
        self.body.addLayout(actions)
        self.body.addWidget(self._sounds)
        self.body.addWidget(self.versions, 1)
        self.body.addLayout(row(self._back, STRETCH, from_file))
        self.versions.chosen_changed.connect(self._enable_back)

    def present(self, facts: Facts) -> None:
        self.facts, product, model = facts, facts.product, facts.model
        judges = model is not None and model.inspector is not None
        self._name.setText(product.name)
        start = tr("A test is started by {trigger}.")
        about = [summary(model)] if model else []
        about += [start.format(trigger=trigger_text(product.trigger).lower())] * judges
        self._about.say(" ".join(about)[:400])
        self._caution.say(" ".join(cautions(model, product)) if model else facts.problem)
        use = (tr("Test with it"), "station") if judges else (tr("Listen with it"), "listen")
        self._use.present(*use)
        self._retrain.present(tr("Go on retraining") if facts.being_retrained else tr("Retrain"))
        self._forget.setVisible(facts.being_retrained)
        self._retire.present(tr("Bring it back") if product.retired else tr("Retire"))
        for button in (self._use, self._retrain):
            button.setEnabled(model is not None and not product.retired)
        self._sounds.setVisible(judges)
        self._good.setText(
            tr("Operators can compare a failed unit with it.") if product.good_take else tr("None")
        )
        self._hear.setVisible(bool(product.good_take))
        reference = tr("{takes}, checked every {hours:g} hours").format(
            takes=counted(len(product.reference_takes), tr("take"), tr("takes")),
            hours=product.reference_hours,
        )
        none = tr("None, so a moved microphone would not be noticed")
        self._reference.setText(reference if product.reference_takes else none)
        self._remove.setVisible(bool(product.reference_takes))
        self.versions.fill(facts.releases)
        self.versions.choose(facts.releases[min(1, len(facts.releases) - 1)])
        self._enable_back()

    def _cells(self, release: Release) -> list[Cell]:
        in_use = tr(" (in use)") if release == self.facts.releases[0] else ""
        when = f"{release.time:%Y-%m-%d %H:%M}"
        return [f"{release.version}{in_use}", when, release.engineer, release.reason]

    def _enable_back(self) -> None:
        chosen = self.versions.chosen
        possible = bool(chosen) and chosen[0].model != self.facts.releases[0].model
        self._back.setEnabled(possible)
        text = tr("Go back to version {version}") if possible else tr("Go back to a version")
        self._back.present(text.format(version=chosen[0].version if chosen else 0))

    def _change(self, work: Callable[[], object], news: str) -> None:
        context, number = self._context, self.facts.product.number

        def done(_: object) -> None:
            self.changed.emit(number)
            context.banners.tell(news)

        context.banners.clear("problem")
        context.as_engineer(lambda: context.tasks.run(work, done))

    def _update(self, news: str, **fields: object) -> None:
        product = replace(self.facts.product, **fields)  # type: ignore[arg-type]
        self._change(lambda: self._products.update(product), news)

    def _open(self, dialog: ChangeDialog) -> None:
        dialog.stored.connect(self.changed)
        dialog.open()

    def _put_to_use(self) -> None:
        context, facts = self._context, self.facts
        assert facts.model is not None
        if facts.model.inspector is None:
            path = self._products.model_path(facts.releases[0].model)
            context.model.use(Trained(facts.model, path))
            context.go(Place.LISTEN)
        else:
            context.go(Place.STATION, facts.product.number)

    def _ask_settings(self) -> None:
        context, facts = self._context, self.facts
        context.as_engineer(lambda: self._open(EditDialog(context, facts.product, facts.model)))

    def _forget_draft(self) -> None:
        workstation, product = self._context.workstation, self.facts.product

        def forget() -> None:
            with workstation.access.change("retraining begun again", product_caption(product)):
                DraftFolder.of(workstation.folder, product.number).state.unlink()

        self._change(forget, tr("Retraining starts from the released settings."))

    def _toggle_retired(self) -> None:
        if self.facts.product.retired:
            self._update(tr("The product can be tested again."), retired=False)
            return
        text = tr("It can no longer be tested. Its results stay, and it can be brought back.")
        news = tr("The product is retired.")
        title, verb = tr("Retire the product?"), tr("Retire")
        confirm(self, title, text, verb, lambda: self._update(news, retired=True))

    def _roll_back(self) -> None:
        number, version = self.facts.product.number, self.versions.chosen[0].version
        news = tr("The model of version {version} is in use again, from the next test.")
        self._back.setEnabled(self._context.workstation.access.locked)  # never twice
        self._change(
            lambda: self._products.roll_back(number, version), news.format(version=version)
        )

    def _play_good(self) -> None:
        self._context.play_file(self._products.sound_path(self.facts.product.good_take or ""))

    def _ask_good(self) -> None:
        products, product, model = self._products, self.facts.product, self.facts.model

        def keep(path: Path) -> None:
            assert model is not None
            sound = bundle.good_sound(model, Entry(path, path.name, "", "").load())
            products.update(replace(product, good_take=bundle.keep(products, sound)))

        def chosen(path: Path) -> None:
            self._change(lambda: keep(path), tr("That is now the good take."))

        ask_file(self, tr("Choose a recording of a good unit"), sound_kinds(), chosen)

    def _remove_reference(self) -> None:
        text = tr("The station will no longer notice a moved microphone or a changed gain.")
        news = tr("The product has no reference unit now.")
        title, verb = tr("Remove the reference unit?"), tr("Remove")
        confirm(self, title, text, verb, lambda: self._update(news, reference_takes=()))

    def _ask_model(self) -> None:
        context, product = self._context, self.facts.product

        def read(path: Path) -> None:
            context.tasks.run(
                lambda: load_model(path),
                lambda model: self._open(ReleaseDialog(context, product, model)),
            )

        title = tr("Choose the model to release")
        context.as_engineer(lambda: ask_file(self, title, model_kinds(), read))
