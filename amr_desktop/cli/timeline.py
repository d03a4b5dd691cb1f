from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from amr_desktop.cli import options
from amr_desktop.cli.output import complain, progress_bar
from amr_desktop.core.errors import AmrError

if TYPE_CHECKING:
    from amr_desktop.core.arrays import Samples


def command(
    model: options.ModelPath,
    file: Annotated[Path, Argument(help="A sound file of any length.")],
    output: options.Output,
    channel: options.Channel = None,
) -> None:
    """Turn a long recording into events, as CSV.

    Beside OUT.csv go OUT.labels.txt, for Audacity, and OUT.totals.csv, each class's running time.
    """
    from amr_desktop.core.recognition.timeline import Timeline
    from amr_desktop.core.take import find_label
    from amr_desktop.storage.files import atomic
    from amr_desktop.storage.model_file import load_model
    from amr_desktop.storage.sound_file import open_sound
    from amr_desktop.storage.tables import write_csv

    if output.is_dir():
        raise AmrError(f'"{output}" is a folder. Name a CSV file after -o.')
    labels_path, totals_path = (output.with_suffix(end) for end in (".labels.txt", ".totals.csv"))
    for path in (output, labels_path, totals_path):
        options.keep_inputs(path, model, file)
    recogniser = load_model(model).recogniser
    unknown = "(unknown)" if find_label("unknown", recogniser.labels) else "unknown"
    running_s, counts = dict.fromkeys((*recogniser.labels, unknown), 0.0), Counter[str]()

    def blocks() -> Iterator["Samples"]:
        for block in stream.blocks:
            progress(timeline.ear.samples / max(1, stream.rate * stream.seconds))
            yield block

    def rows() -> Iterator[tuple[object, ...]]:
        for event in timeline.events(blocks()):
            name, start_s, end_s = event.label or unknown, event.start_s, event.end_s
            running_s[name] += end_s - start_s
            counts[name] += 1
            labels.write(f"{start_s:.6f}\t{end_s:.6f}\t{' '.join(name.split())}\n".encode())
            measures = round(event.confidence, 3), round(event.level_db, 1)
            yield round(start_s, 2), round(end_s, 2), name, *measures

    with (
        atomic(labels_path) as labels,
        open_sound(file, channel) as stream,
        progress_bar("Listening") as progress,
    ):
        timeline = Timeline(recogniser, stream.rate)
        write_csv(output, ("start_s", "end_s", "class", "confidence", "level_db"), rows())
    length_s = timeline.ear.samples / stream.rate
    totals = [
        (name, counts[name], round(seconds, 2), round(100 * seconds / length_s, 1))
        for name, seconds in running_s.items()
    ]
    write_csv(totals_path, ("class", "events", "seconds", "percent"), totals)
    if broken_s := timeline.ear.broken * timeline.ear.hop_s:
        complain(f"{broken_s:.1f} s held samples that are not numbers, and were passed over.")
    print(f'Wrote "{output}", "{labels_path}" and "{totals_path}".')
    width = max(map(len, running_s))
    for name, count, seconds, percent in totals:
        print(f"{name:{width}} {seconds:10.1f} s {percent:6.1f} %  events: {count}")
