"""Deleting the oldest audio where the settings ask for it. Results are never deleted."""

import time

from amr_desktop.storage.history import History
from amr_desktop.storage.settings import Settings

_FILES_AT_ONCE = 25  # this runs between tests, and must not keep the next one waiting


def prune_audio(history: History, settings: Settings) -> None:
    days, gb = settings.keep_audio_days, settings.keep_audio_gb
    if days is None and gb is None:
        return
    with history.database.reading() as db:
        newest = db.execute("SELECT * FROM audio ORDER BY cycle DESC LIMIT 1").fetchone()
        oldest = db.execute(
            "SELECT audio.*, epoch FROM audio JOIN attempts USING (cycle) ORDER BY cycle LIMIT ?",
            (_FILES_AT_ONCE,),
        ).fetchall()
    for row in oldest:
        kept_bytes = newest["bytes_before"] + newest["bytes"] - row["bytes_before"]
        too_old = days is not None and row["epoch"] < time.time() - days * 86_400
        too_much = gb is not None and kept_bytes > gb * 1e9
        if row["cycle"] == newest["cycle"] or not (too_old or too_much):
            return  # the newest stays: its verdict may still be on the screen
        # The file goes first, since a full disk could not take the change to the database.
        (history.folder.audio / row["path"]).unlink(missing_ok=True)
        with history.database.writing() as db:
            db.execute("DELETE FROM audio WHERE cycle = ?", (row["cycle"],))
