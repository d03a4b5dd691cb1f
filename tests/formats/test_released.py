"""What a release stored opens whole, and gives the answers it gave. The sound is synthetic."""

from pathlib import Path

import pytest

from amr_desktop import load_model
from amr_desktop.core.origin import Origin
from amr_desktop.line.settings import load_line
from amr_desktop.station.importing import import_product
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.backup import stage_restore
from amr_desktop.storage.draft import DraftFolder
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.history import Query
from amr_desktop.storage.sound_file import read_sound
from amr_desktop.storage.training_set import vouched

VERSION_1 = Path(__file__).with_name("1")


@pytest.fixture
def restored(tmp_path):
    stage_restore(DataFolder(tmp_path), VERSION_1 / "backup.zip")
    with Workstation.open(DataFolder(tmp_path), listen=False) as workstation:
        workstation.access.unlock("2468", "engineer 2")
        yield workstation


def test_the_settings_and_the_draft(restored):
    assert restored.notices == []
    assert (restored.settings.station, restored.settings.product) == ("bench 1", 7)
    assert load_line(restored.folder).listen == "127.0.0.1:1502"
    assert DraftFolder.of(restored.folder, 7).load().product.serial_pattern == "S#"


def test_the_history_and_the_model_that_judged_it(restored):
    attempts = list(restored.history.each(Query(origin=Origin.DEMO)))
    assert [(a.serial, a.inspection.verdict, a.outcome) for a in attempts] == [
        ("S1", "PASS", "PASS"),
        ("S2", "FAIL", "PASS"),
        ("S3", "INVALID", "INVALID"),
    ]
    model = restored.products.load(7).model
    for attempt in attempts:
        sound, then = read_sound(attempt.audio), attempt.inspection
        now = model.inspect(sound.samples, sound.rate)
        assert (now.verdict, now.label) == (then.verdict, then.label)
        assert (now.score or 0) == pytest.approx(then.score or 0, rel=1e-3)


def test_the_product_archive(restored):
    product = import_product(restored, VERSION_1 / "pump.amrproduct").product
    assert restored.products.load(product.number).model_hash == restored.products.load(7).model_hash
    assert len(vouched(restored.products.recordings(product.number))) == 1


def test_each_classifier(restored):
    released = restored.products.load(7)
    sound = restored.products.sound(released.product.good_take)
    for model in (released.model, *(load_model(VERSION_1 / f"{c}.json") for c in ("mgd", "knn"))):
        assert model.classify(sound.samples, sound.rate).label == "good"
