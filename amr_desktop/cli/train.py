from pathlib import Path
from typing import Annotated

from typer import Option

from amr_desktop.cli import options
from amr_desktop.cli.output import complain, progress_bar
from amr_desktop.core.errors import AmrError, part
from amr_desktop.core.settings import PRESETS, Classifier, InspectionSettings, Preset


def command(
    dataset: options.DatasetPath,
    output: options.Output,
    preset: Annotated[
        Preset, Option(case_sensitive=False, help="Where the other settings start from.")
    ] = Preset.DEFAULT,
    classifier: Annotated[
        Classifier | None, Option(case_sensitive=False, help="Default: gmm, or the paper's mgd.")
    ] = None,
    background: Annotated[
        Path | None, Option(metavar="FILE", help="The hall, with no unit running.")
    ] = None,
    good: Annotated[
        str | None, Option(metavar="CLASS", help="The class of good units, to pass or fail others.")
    ] = None,
    false_rejects: Annotated[
        float | None, Option(metavar="PERCENT", help="Good units that may fail. Default: 2.")
    ] = None,
    skip: Annotated[float | None, Option(metavar="S", help="Seconds before listening.")] = None,
    seconds: Annotated[
        float | None, Option(metavar="S", help="Seconds to listen. Default: the shortest take's.")
    ] = None,
    keep: Annotated[
        list[str] | None, Option(metavar="TAKE", help="A suspect take to use all the same.")
    ] = None,
    channel: options.Channel = None,
    scale: options.ScaleOption = None,
    filters: options.Filters = None,
    coefficients: options.Coefficients = None,
    frame_ms: options.FrameMs = None,
    overlap: options.Overlap = None,
    low_hz: options.LowHz = None,
    high_hz: options.HighHz = None,
    neighbours: Annotated[int | None, Option("--neighbours", "-k", help="k-NN's k.")] = None,
    shrinkage: Annotated[float | None, Option(help="The mixture's, from 0 to 1.")] = None,
) -> None:
    """Train a model on a dataset."""
    from amr_desktop.core.training import train
    from amr_desktop.storage.dataset import load_background, load_dataset
    from amr_desktop.storage.model_file import save_model

    options.keep_inputs(output, model=True)
    features = options.override(
        PRESETS[preset].features,
        scale=scale,
        filters=filters,
        coefficients=coefficients,
        frame_ms=frame_ms,
        overlap_percent=overlap,
        low_hz=low_hz,
        high_hz=high_hz,
    )
    recognition = options.override(
        PRESETS[preset],
        features=features,
        classifier=classifier,
        neighbours=neighbours,
        shrinkage=shrinkage,
    )
    inspection = None
    if good is not None:
        inspection = options.override(
            InspectionSettings(good=good, keep=tuple(keep or ())),
            false_rejects_percent=false_rejects,
            skip_s=skip,
            seconds=seconds,
        )
    elif any(option is not None for option in (false_rejects, skip, seconds, keep)):
        raise AmrError("--false-rejects, --skip, --seconds and --keep need --good CLASS.")

    with progress_bar("Training") as progress:
        found = load_dataset(dataset, channel, part(progress, 0, 0.2))
        for sentence in found.unread:
            complain(sentence)
        takes = found.takes + (load_background(background, channel) if background else [])
        model = train(takes, recognition, inspection, part(progress, 0.2, 1))
    save_model(model, output)
    print(f'Wrote "{output}", with the classes: {", ".join(model.recogniser.labels)}.')
    for note in model.notes:
        print(note)
