from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from amr_desktop.cli import options
from amr_desktop.cli.output import Exit, complain, print_json
from amr_desktop.core.errors import AmrError
from amr_desktop.core.inspection.verdict import Code, Inspection, Reason, Verdict

if TYPE_CHECKING:
    from amr_desktop.core.inspection.inspector import Inspector

_EXITS = {Verdict.PASS: Exit.DONE, Verdict.FAIL: Exit.FAILED, Verdict.INVALID: Exit.INVALID}


def command(
    model: options.ModelPath,
    paths: options.Paths,
    as_json: options.Json = False,
    channel: options.Channel = None,
) -> None:
    """Pass or fail the unit in each recording."""
    from amr_desktop.cli.batch import each_file
    from amr_desktop.storage.files import text_of
    from amr_desktop.storage.model_file import load_model

    inspector = load_model(model).require_inspector()
    if inspector.provisional:
        complain("This model is provisional: its limit rests on fewer than ten good units.")
    status = Exit.DONE
    for path, result in each_file(paths, partial(_inspect, inspector, channel)):
        if isinstance(result, AmrError):
            result = Inspection(Verdict.INVALID, reasons=(Reason(Code.UNREADABLE, str(result)),))
        (_print_json if as_json else _print_line)(text_of(str(path)), result, inspector)
        status = max(status, _EXITS[result.verdict])
    raise typer.Exit(status)


def _inspect(inspector: "Inspector", channel: int | None, path: Path) -> Inspection:
    from amr_desktop.storage.sound_file import read_sound

    sound = read_sound(path, channel, seconds=inspector.skip_s + inspector.seconds + 0.01)
    return inspector.inspect(sound.samples, sound.rate)


def _print_json(file: str, result: Inspection, inspector: "Inspector") -> None:
    print_json(
        file=file,
        verdict=result.verdict,
        score=result.score,
        label=result.label,
        reasons=[reason.text for reason in result.reasons],
        codes=[reason.code for reason in result.reasons],
        marginal=result.marginal,
        provisional=inspector.provisional,
        level_db=result.level_db,
        scores=result.scores,
    )


def _print_line(file: str, result: Inspection, inspector: "Inspector") -> None:
    remarks = [] if result.score is None else [f"score {result.score:.2f}"]
    remarks += ["marginal"] * result.marginal + ["provisional"] * inspector.provisional
    sentences = [reason.text for reason in result.reasons]
    if result.verdict == Verdict.FAIL and inspector.faults:
        named = result.label and f'It is most like the fault "{result.label}".'
        sentences.append(named or "It matches none of the recorded faults.")
    verdict = f"{result.verdict} ({', '.join(remarks)})" if remarks else result.verdict
    print(" ".join([f"{file}: {verdict}", *sentences]), flush=True)
