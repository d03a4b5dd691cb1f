"""The pass/fail part of `amr evaluate`."""

from collections.abc import Sequence
from dataclasses import asdict

from amr_desktop.cli.output import Exit, complain, print_json
from amr_desktop.core.inspection.evaluation import Evaluation, evaluate
from amr_desktop.core.inspection.limit import interval_percent
from amr_desktop.core.model import Model
from amr_desktop.core.take import Take


def report(model: Model, takes: Sequence[Take], as_json: bool) -> Exit:
    """Print how the model's verdicts agree with the takes' classes."""
    inspector = model.require_inspector()
    result = evaluate(inspector, takes)
    prints = {note.fingerprint for note in model.takes}
    trained_on = [take.name for take in takes if take.fingerprint in prints]
    if trained_on:
        complain(
            f"The model was trained on {len(trained_on)} of these {len(takes)} recordings, such "
            f'as "{trained_on[0]}", so its pass/fail figures are optimistic. Use other units.'
        )
    if as_json:
        print_json(**asdict(result), trained_on=trained_on, provisional=inspector.provisional)
    else:
        print(f"Pass or fail{' (provisional model)' * inspector.provisional}")
        _print_figures(result)
    return Exit.INVALID if result.invalid else Exit.DONE


def _print_figures(result: Evaluation) -> None:
    print(f"Misses: {_share(result.misses, result.faulty, 'faulty')}")
    print(f"False rejects: {_share(result.false_rejects, result.good, 'good')}")
    print(f"Invalid: {len(result.invalid)}{_names(result.invalid)}")
    auc = result.auc_percent
    print(f"AUC: {'needs good and faulty takes' if auc is None else f'{auc:.1f} %'}")
    print("Confusion matrix, with a row for each true class:")
    outcomes = list(next(iter(result.confusion.values()), {}))
    width = max(map(len, result.confusion), default=0)
    print(" " * width, *outcomes, sep="  ")
    for label, counts in result.confusion.items():
        print(label.ljust(width), *(str(counts[o]).rjust(len(o)) for o in outcomes), sep="  ")


def _share(names: Sequence[str], count: int, kind: str) -> str:
    if not count:
        return f"there are no {kind} takes"
    low, high = interval_percent(len(names), count)
    return (
        f"{len(names)} of {count} {kind} takes, {100 * len(names) / count:.1f} % "
        f"(95 % confidence interval {low:.1f} to {high:.1f} %){_names(names)}"
    )


def _names(names: Sequence[str]) -> str:
    return "".join(f"\n  {name}" for name in names)
