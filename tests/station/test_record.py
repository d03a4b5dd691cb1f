"""Nothing is lost: a failing disk, retention, a second station, backups and damaged settings."""

import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from amr_desktop import AmrError
from amr_desktop.core.inspection.defects import Defect
from amr_desktop.core.inspection.verdict import Verdict
from amr_desktop.station.status import Phase
from amr_desktop.station.workstation import Workstation
from amr_desktop.storage.backup import back_up, stage_restore
from amr_desktop.storage.folder import DataFolder
from amr_desktop.storage.history import History, Query
from amr_desktop.storage.retention import prune_audio
from amr_desktop.storage.settings import Settings, load_settings, save_settings
from amr_desktop.storage.sound_file import read_sound
from tests.rig import hall, open_rig, pump
from tests.waiting import wait_until


@pytest.mark.parametrize(
    ("defect", "kept"), [(None, Verdict.INVALID), (Defect.WHINE, Verdict.FAIL)]
)
def test_a_result_that_cannot_be_stored_is_held_back_and_never_passes(rig, defect, kept):
    obstacle = rig.workstation.folder.audio
    obstacle.write_text("a file where the audio folder should be")
    assert rig.test(pump(defect), "A") is None
    assert (rig.station.status.phase, rig.station.status.stop.code) == (Phase.STORING, "disk")
    obstacle.unlink()
    result = wait_until(lambda: rig.feed(hall()[:480]) or rig.station.status.result)
    assert result.outcome == kept and result.audio.exists() and rig.station.status.ready


def test_retention_deletes_only_old_audio_and_only_when_asked(rig, monkeypatch):
    results = [rig.test(pump()) for _ in range(8)]

    def kept(**limits):
        prune_audio(rig.history, Settings(**limits))
        assert [bool(a.audio) for a in rig.history.each(Query())] == [
            result.audio.exists() for result in results
        ]
        return sum(result.audio.exists() for result in results)

    assert kept() == kept(keep_audio_days=1) == 8
    assert kept(keep_audio_gb=6.5 * results[0].audio.stat().st_size / 1e9) == 6
    monkeypatch.setattr("time.time", lambda: results[-1].time.timestamp() + 2 * 86_400)
    assert kept(keep_audio_days=1) == 1


def test_a_second_station_is_refused_and_a_reader_is_not(rig, amr):
    rig.test(pump(), "=1+1")
    folder = rig.workstation.folder.path
    second = amr("station", "--data", folder, "--demo")
    assert second.returncode == 2 and "Another station" in second.stderr
    line = json.loads(amr("history", "--data", folder, "--json").stdout)
    assert (line["cycle"], line["serial"], line["verdict"]) == (1, "=1+1", "PASS")
    assert amr("history", "--data", folder, "--verdict", "fail").stdout == ""


def test_a_backup_made_mid_test_restores_whole_and_the_old_data_is_kept(tmp_path):
    with open_rig(tmp_path / "data") as rig:
        folder = rig.workstation.folder
        folder.secrets.write_text("password")
        rig.test(pump(), "before")
        rig.station.start("after")
        back_up(folder, tmp_path / "backup.zip")
        rig.feed(pump())
        stage_restore(folder, tmp_path / "backup.zip")
    assert folder.secrets.name not in zipfile.ZipFile(tmp_path / "backup.zip").namelist()
    with open_rig(folder.path) as rig:
        (restored,) = rig.history.each(Query())
        assert restored.serial == "before" and len(read_sound(restored.audio).samples)
        assert rig.test(pump()).outcome == Verdict.PASS
    (old,) = (folder.path / "replaced").iterdir()
    assert [a.serial for a in History.to_read(DataFolder(old)).each(Query())] == ["before", "after"]


@pytest.mark.parametrize("name", ["../out", "/out", "C:out", "a\\..\\..\\out", "history.sqlite"])
def test_a_bad_backup_changes_nothing(rig, tmp_path, name):
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as archive:
        archive.writestr(name, "not a database, and not welcome here" * 9)
    before = set(tmp_path.rglob("*"))
    with pytest.raises(AmrError):
        stage_restore(rig.workstation.folder, tmp_path / "bad.zip")
    assert set(tmp_path.rglob("*")) == before


def test_a_newer_history_is_refused_untouched(tmp_path):
    with open_rig(tmp_path) as rig, rig.history.database.writing() as db:
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(AmrError, match=r"version 2.*Upgrade"), open_rig(tmp_path):
        pass


def test_a_mistyped_setting_is_named_and_not_dropped(tmp_path):
    path = tmp_path / "settings.json"
    path.write_text('{"format": "amr-settings", "version": 1.0, "settings": {"Product": 2}}')
    with pytest.raises(AmrError, match="at Product"):
        load_settings(path)


def test_damaged_settings_are_kept_and_no_source_is_guessed(tmp_path):
    (tmp_path / "settings.json").write_text('{"format": "amr-settings", "vers')
    with Workstation.open(DataFolder(tmp_path)) as workstation:
        assert "truncated" in workstation.notices[0]
        assert workstation.listener.source is None
    assert len(list(tmp_path.glob("settings-*.json"))) == 1


@given(st.integers(0, 300), st.integers(0, 6), st.sampled_from([b"", b"-1", b"1e999", b'"', b"[]"]))
def test_damaged_settings_load_or_are_refused_by_name(tmp_path_factory, place, length, junk):
    path = tmp_path_factory.mktemp("settings") / "settings.json"
    save_settings(Settings(product=3, keep_audio_days=30), path)
    content = path.read_bytes()
    path.write_bytes(content[:place] + junk + content[place + length :])
    try:
        assert (load_settings(path).keep_audio_days or 1) >= 1
    except AmrError as error:
        assert '"settings.json"' in str(error)
