from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from amr_desktop.cli import options
from amr_desktop.cli.output import Exit, complain, print_json
from amr_desktop.core.errors import AmrError, SoundError

if TYPE_CHECKING:
    from amr_desktop.core.recognition.evaluation import Evaluation
    from amr_desktop.core.recognition.noise import Noise

Snrs = Annotated[
    list[float] | None,
    Option("--snr", metavar="DB", help="May be repeated. Default: 7, 2 and -2."),
]


def command(
    model: options.ModelPath,
    dataset: options.DatasetPath,
    noise: Annotated[Path | None, Option(metavar="FILE", help="Noise to add to each take.")] = None,
    snrs_db: Snrs = None,
    as_json: options.Json = False,
    channel: options.Channel = None,
) -> None:
    """Measure a model on labelled recordings, in quiet or in noise."""
    from amr_desktop.cli.evaluate_inspection import report
    from amr_desktop.core.recognition.evaluation import evaluate, usable
    from amr_desktop.core.recognition.noise import PAPER_SNRS_DB
    from amr_desktop.core.take import find_label
    from amr_desktop.storage.dataset import load_dataset
    from amr_desktop.storage.model_file import load_model

    if snrs_db and not noise:
        raise AmrError("--snr needs a recording of the noise: --noise FILE.")
    trained, hall = load_model(model), load_noise(noise, channel) if noise else None
    recogniser, found = trained.recogniser, load_dataset(dataset, channel)
    takes, left_out = usable(found.takes, recogniser.settings.features)
    for sentence in found.unread + left_out:
        complain(sentence)
    strangers = sorted({t.label for t in takes if not find_label(t.label, recogniser.labels)})
    if not trained.inspector and all(take.label in strangers for take in takes):
        classes = ", ".join(recogniser.labels)
        raise AmrError(f'"{dataset}" has no usable recording of the model\'s classes: {classes}.')
    prints = {note.fingerprint for note in trained.takes}
    trained_on = [take.name for take in takes if take.fingerprint in prints]
    if trained_on:
        complain(
            f"The model was trained on {len(trained_on)} of these {len(takes)} recordings, such "
            f'as "{trained_on[0]}", so its recognition figures are optimistic.'
        )
    status = Exit.INVALID if found.unread or left_out else Exit.DONE
    for snr_db in (snrs_db or PAPER_SNRS_DB) if hall else [None]:
        heard, inspected = iter(takes), found.takes
        if hall and snr_db is not None:
            heard = hall.mixes(takes, snr_db)
            inspected = list(hall.mixes(takes, snr_db, draws=1)) if trained.inspector else []
        result = evaluate(recogniser, heard)
        if as_json:
            _print_json(result, snr_db, trained_on)
        else:
            _print_text(result, snr_db, strangers)
        if trained.inspector:
            status = max(status, report(trained, inspected, as_json))
    raise typer.Exit(status)


def load_noise(path: Path, channel: int | None) -> "Noise":
    from amr_desktop.core.recognition.noise import Noise
    from amr_desktop.storage.files import text_of
    from amr_desktop.storage.sound_file import read_sound

    sound = read_sound(path, channel)
    try:
        return Noise(sound.samples, sound.rate)
    except SoundError as error:
        raise error.named(text_of(path.name)) from error


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 2)


def _print_json(result: "Evaluation", snr_db: float | None, trained_on: list[str]) -> None:
    tested = result.unknown is not None
    print_json(
        snr_db=snr_db,
        frames_right_percent=_percent(result.frames.accuracy if tested else None),
        seconds_right_percent=_percent(result.seconds.accuracy if tested else None),
        unknown_percent=_percent(result.unknown),
        strangers_unknown_percent=_percent(result.strangers_unknown),
        classes=result.seconds.labels,
        frames=result.frames.counts.tolist(),
        seconds=result.seconds.counts.tolist(),
        trained_on=trained_on,
    )


def _print_text(result: "Evaluation", snr_db: float | None, strangers: list[str]) -> None:
    print("Recognition" + ("" if snr_db is None else f" at {snr_db:g} dB SNR"))
    if result.unknown is not None:
        seconds = result.seconds
        print(f"Frames right: {100 * result.frames.accuracy:.1f} %")
        print(f"One-second decisions right: {100 * seconds.accuracy:.1f} %")
        print(f"Seconds called unknown: {100 * result.unknown:.1f} %")
        print("Percent of each class's seconds, by their most probable class:")
        width = max(map(len, seconds.labels))
        print(" " * (width + 3), *(f"{n + 1:3}" for n in range(len(seconds.labels))))
        for n, (label, shares) in enumerate(zip(seconds.labels, seconds.shares, strict=True)):
            cells = (f"{100 * share:3.0f}" if share else "  ." for share in shares)
            print(f"{n + 1:2} {label:{width}}", *(cells if shares.any() else ["not tested"]))
    if result.strangers_unknown is not None:
        print(
            f"Classes that the model does not have ({', '.join(strangers)}): "
            f"{100 * result.strangers_unknown:.1f} % of seconds called unknown"
        )
    print()
