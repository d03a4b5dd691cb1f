"""A product travels whole, or not at all. The sound is synthetic."""

import hashlib
import json
import stat
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from amr_desktop.audio.synth import RATE
from amr_desktop.core.errors import AmrError, Cancelled
from amr_desktop.station.importing import import_product, renumber
from amr_desktop.station.reasons import Refused, StationCode
from amr_desktop.storage import bundle, training_set
from amr_desktop.storage.product_archive import export_product
from amr_desktop.storage.sound_file import Sound, write_sound
from tests.rig import hall, open_rig, pump

PIN, PASSWORD = "8642", "broker-password"


def export(rig, path, recordings=True):
    ws = rig.workstation
    export_product(ws.products, ws.folder, 1, path, recordings=recordings)
    return path


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    home = tmp_path_factory.mktemp("first")
    with open_rig(home / "data", serial_pattern="P-##") as rig:
        products = rig.workstation.products
        names = [bundle.keep(products, Sound(pump(seed=n)[: RATE + 9], RATE)) for n in (1, 2, 3)]
        products.update(replace(products.get(1), good_take=names[0], reference_takes=(*names[1:],)))
        write_sound(products.recordings(1) / "good" / "Šč 1" / "a", pump()[:2000], RATE)
        training_set.vouch(products.recordings(1), ["abc"])
        (products.recordings(1) / "notes.txt").write_text(PASSWORD)
        rig.workstation.folder.secrets.write_text(PASSWORD)
        rig.workstation.access.set_pin(PIN)
        return export(rig, home / "pump.amrproduct")


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def written(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def state(rig):
    folder = rig.workstation.folder
    with rig.history.database.reading() as db:
        rows = list(db.iterdump())
    ignored = ("history.sqlite", "amr.log")
    files = [path for path in folder.path.rglob("*") if not path.name.startswith(ignored)]
    return rows, {path: path.is_file() and path.stat().st_mtime_ns for path in files}


def test_an_import_overwrites_nothing_and_asks_for_the_reference_unit(rig, archive):
    products = rig.workstation.products
    own = products.get(1)
    imported = import_product(rig.workstation, archive)
    assert (imported.old_number, imported.product.number, products.get(1)) == (1, 2, own)
    assert imported.product.serial_pattern == "P-##"
    assert products.load(2).model_hash == products.load(1).model_hash
    good_take = products.sound(imported.product.good_take)
    assert np.array_equal(good_take.samples, pump(seed=1)[: RATE + 9])
    assert list(training_set.files_of(products.recordings(2))) == [
        "good/Šč 1/a.wav",
        "vouched.json",
    ]

    products.update(replace(imported.product, simulated=False))
    rig.station.choose(2)
    with pytest.raises(Refused, match="imported"):
        rig.test(pump(), "P-01")
    rig.station.check_reference()
    rig.feed(pump(seed=2))
    assert rig.test(pump(), "P-01").outcome == "PASS"


def test_with_no_reference_unit_the_engineer_releases_the_check_even_under_a_new_number(
    rig, tmp_path
):
    workstation = rig.workstation
    product = import_product(workstation, export(rig, tmp_path / "a.amrproduct")).product
    with pytest.raises(AmrError, match="taken"):
        renumber(workstation, replace(product, number=1), 2)
    assert rig.test(pump()).outcome == "PASS"  # the clash left product 1 alone
    product = replace(renumber(workstation, replace(product, number=40), 2), simulated=False)
    workstation.products.update(product)
    assert workstation.products.get(2).retired
    rig.station.choose(40)
    rig.feed(hall())
    assert rig.station.status.stop.code == StationCode.REFERENCE_DUE
    workstation.checks.release(product, rig.source.input, "compared by ear")
    assert rig.test(pump()).outcome == "PASS"


def test_an_export_holds_no_secret_and_only_the_recordings_asked_for(rig, archive, tmp_path):
    everything = b"".join(contents(archive).values())
    assert PASSWORD.encode() not in everything and b"pbkdf2" not in everything
    write_sound(rig.workstation.products.recordings(1) / "good" / "a", pump(), RATE)
    bare = export(rig, tmp_path / "a.amrproduct", recordings=False)
    assert set(contents(bare)) == {"product.json", "model.json"}


def test_takes_whose_names_other_systems_would_confuse_all_arrive(rig, tmp_path):
    dataset = rig.workstation.products.recordings(1)
    for name in ("a", "A", "aux"):
        write_sound(dataset / "good" / name, pump()[:2000], RATE)
    import_product(rig.workstation, export(rig, tmp_path / "a.amrproduct"))
    arrived = rig.workstation.products.recordings(2).glob("good/*")
    assert len(list(arrived)) == len(list(dataset.glob("good/*")))


def test_an_export_replaces_only_an_earlier_export(rig, tmp_path):
    take = write_sound(tmp_path / "take", pump(), RATE)
    for path in (take, rig.workstation.folder.path / "a.amrproduct"):
        with pytest.raises(AmrError, match="Choose another"):
            export(rig, path)
    export(rig, export(rig, tmp_path / "a.amrproduct"))


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["flip", "cut", "remove", "insert"]),
    st.one_of(st.floats(0, 1, exclude_max=True), st.integers(-700, 120)),  # headers are at the ends
    st.integers(1, 255),
)
def test_a_damaged_archive_is_refused_or_is_the_same_product(rig, archive, tmp_path, how, at, n):
    data = bytearray(archive.read_bytes())
    place = int(at * len(data)) if isinstance(at, float) else at % len(data)
    flipped = bytes([data[place] ^ n])
    end, new = {"flip": (1, flipped), "cut": (len(data), b""), "remove": (n, b"")}.get(
        how, (0, bytes(n))
    )
    data[place : place + end] = new
    (path := tmp_path / "damaged.amrproduct").write_bytes(data)
    before, products = state(rig), rig.workstation.products
    try:
        number = import_product(rig.workstation, path).product.number
    except AmrError:
        assert state(rig) == before
    else:  # the damage was to a date, or to something else that means nothing
        whole = import_product(rig.workstation, archive).product
        assert products.get(number) == replace(whole, number=number)
        assert products.load(number).model_hash == products.load(whole.number).model_hash
        assert len(training_set.files_of(products.recordings(number))) == 2


def with_manifest(files, change):
    manifest = json.loads(files["product.json"])
    change(manifest)
    return files | {"product.json": json.dumps(manifest)}


def signed(files, name, content):
    digest = hashlib.sha256(content).hexdigest()
    files = with_manifest(files, lambda m: m["product"]["files"].update({name: digest}))
    return files | {name: content}


def setting(**fields):
    return lambda files: with_manifest(files, lambda m: m["product"]["settings"].update(fields))


def link():
    entry = zipfile.ZipInfo("recordings/good/link.wav")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def first_sound(files):
    return next(name for name in files if name.startswith("sounds/"))


HOSTILE = {
    "a name that climbs out": lambda f: signed(f, "recordings/../../x.wav", b"x"),
    "a Windows path": lambda f: signed(f, "recordings/good/..\\..\\x.wav", b"x"),
    "a link": lambda f: f | {link(): b"../../secrets.json"},
    "a file in a folder's place": lambda f: signed(f, "recordings", b"x"),
    "no manifest": lambda f: {"model.json": f["model.json"]},
    "no model": lambda f: {name: f[name] for name in f if name != "model.json"},
    "a lost recording": lambda f: {name: f[name] for name in f if not name.endswith("/a.wav")},
    "another sound": lambda f: f | {first_sound(f): b"RIFF"},
    "a sound that is none": lambda f: signed(f, first_sound(f), b"RIFF"),
    "an edited model": lambda f: signed(f, "model.json", f["model.json"].replace(b"good", b"fine")),
    "a damaged list": lambda f: signed(f, "recordings/vouched.json", b"[]"),
    "a newer format": lambda f: with_manifest(f, lambda m: m.update(version=2)),
    "a deep manifest": lambda f: f | {"product.json": b"[" * 100_000},
    "a sound outside": setting(good_take="../../secrets.json"),
    "an endless reference": setting(reference_takes=["a.wav"] * 1000),
    "no such number": setting(number=10**400),
    "no name": setting(name=" "),
}


@pytest.mark.parametrize("kind", HOSTILE)
def test_a_hostile_archive_changes_nothing(rig, archive, tmp_path, kind):
    path = written(tmp_path / "hostile.amrproduct", HOSTILE[kind](contents(archive)))
    before = state(rig)
    with pytest.raises(AmrError):
        import_product(rig.workstation, path)
    assert state(rig) == before
    assert not list(tmp_path.rglob("x.wav"))


def test_files_that_the_manifest_does_not_name_are_ignored(rig, archive, tmp_path):
    files = contents(archive) | {".DS_Store": b"", "recordings/good/stray.wav": b""}
    import_product(rig.workstation, written(tmp_path / "a.zip", files))
    assert len(training_set.files_of(rig.workstation.products.recordings(2))) == 2


def test_a_cancelled_import_leaves_no_product(rig, archive):
    def progress(fraction):
        if fraction > 0.7:
            raise Cancelled

    with pytest.raises(Cancelled):
        import_product(rig.workstation, archive, progress)
    products = rig.workstation.products
    assert len(products.all()) == 1 and not products.recordings(2).exists()
