"""The recognition task, through `classify`: `python -m benchmarks.recognition_accuracy`."""

from dataclasses import replace

import numpy as np
from sklearn.metrics import roc_auc_score

from amr_desktop.core.recognition.fit import fit_recogniser
from amr_desktop.core.recognition.noise import PAPER_SNRS_DB, Noise
from amr_desktop.core.recognition.recogniser import Classification, Recogniser
from amr_desktop.core.recognition.timeline import Timeline
from amr_desktop.core.settings import PRESETS, Preset
from amr_desktop.core.take import BACKGROUND, Take
from amr_desktop.storage.dataset import load_background, load_dataset
from benchmarks.timing import recordings

Answers = list[tuple[str, Classification]]  # with the true class


def seconds(take: Take) -> list[Take]:
    starts = range(0, len(take.samples) - take.rate + 1, take.rate)
    return [replace(take, samples=take.samples[start : start + take.rate]) for start in starts]


def answers(recogniser: Recogniser, takes: list[Take]) -> Answers:
    cuts = [cut for take in takes for cut in seconds(take)]
    return [(cut.label, recogniser.classify(cut.samples, cut.rate)) for cut in cuts]


def likeliest(answer: Classification) -> str:
    return max(answer.probabilities, key=answer.probabilities.__getitem__)


def errors(heard: Answers) -> list[float]:
    """The percentage of each class's seconds whose most probable class is wrong."""
    labels = sorted({truth for truth, _ in heard})
    return [100 * np.mean([likeliest(a) != t for t, a in heard if t == label]) for label in labels]


def with_interval(by_class: list[float]) -> str:
    """The seconds of one take stand or fall together, so the bootstrap draws whole machines."""
    means = np.random.default_rng(0).choice(by_class, (4000, len(by_class))).mean(axis=1)
    low, high = np.percentile(means, [2.5, 97.5])
    return f"{np.mean(by_class):.1f} ({low:.0f} to {high:.0f})"


def unknown_aucs(train: list[Take], test: list[Take]) -> tuple[list[float], list[float]]:
    """With each machine left out in turn: the AUC, and how often it is given no machine's name."""
    aucs, unnamed = [], []
    for label in sorted({take.label for take in test}):
        rest = [take for take in train if take.label != label]
        heard = answers(fit_recogniser(rest, PRESETS[Preset.DEFAULT])[0], test)
        # A second that is most probably the hall is familiar to no machine.
        scores = [-99 if likeliest(a) == BACKGROUND else a.familiarity for _, a in heard]
        aucs.append(100 * roc_auc_score([truth != label for truth, _ in heard], scores))
        unnamed.append(
            100 * np.mean([a.label in (None, BACKGROUND) for t, a in heard if t == label])
        )
    return aucs, unnamed


def in_quiet_and_in_the_hall_alone(
    recogniser: Recogniser, test: list[Take], hall: Take
) -> list[str]:
    right = sum(recogniser.classify(take.samples, take.rate).label == take.label for take in test)
    alone = [answer.label for _, answer in answers(recogniser, [hall])]
    events = Timeline(recogniser, hall.rate).events([hall.samples])
    named_s = sum(e.end_s - e.start_s for e in events if e.label not in (None, BACKGROUND))
    return [
        f"Whole takes without noise: {right} of {len(test)} named rightly",
        f"The hall alone, of {len(alone)} seconds: {alone.count(BACKGROUND)} background, "
        f"{alone.count(None)} unknown, {sum(a not in (None, BACKGROUND) for a in alone)} a machine",
        f"Its timeline names a machine for {named_s:.1f} s",
    ]


def main() -> None:
    data = recordings()
    train, test = (load_dataset(data / "machines" / part).takes for part in ("train", "test"))
    hall, (later,) = (load_background(data / f"noise/hall-{p}.flac") for p in ("train", "test"))
    noise = Noise(later.samples, later.rate)
    noisy = [list(noise.mixes(test, snr_db)) for snr_db in PAPER_SNRS_DB]
    default = fit_recogniser(train + hall, PRESETS[Preset.DEFAULT])[0]
    models = {
        "paper preset": fit_recogniser(train, PRESETS[Preset.PAPER])[0],
        "default, no background": fit_recogniser(train, PRESETS[Preset.DEFAULT])[0],
        "default": default,
    }
    print("Wrong seconds, % (95 % interval), at", *PAPER_SNRS_DB, "dB")
    for name, recogniser in models.items():
        heard = [answers(recogniser, takes) for takes in noisy]
        print(f"| {name} |", *(f"{with_interval(errors(each))} |" for each in heard))
    steadier = (answers(default, list(noise.mixes(test, snr_db, 20))) for snr_db in PAPER_SNRS_DB)
    print("| default, 20 stretches |", *(f"{with_interval(errors(each))} |" for each in steadier))
    print("The default's answers, %: right / another machine / background / unknown")
    for snr_db, each in zip(PAPER_SNRS_DB, heard, strict=True):
        kinds = [0 if a.label == t else {BACKGROUND: 2, None: 3}.get(a.label, 1) for t, a in each]
        print(f"| {snr_db:g} dB |", *(f"{100 * n / len(kinds):.1f} |" for n in np.bincount(kinds)))
    print("Top probability: seconds, mean probability %, right %")
    tops = np.array(
        [(a.probabilities[likeliest(a)], likeliest(a) == t) for e in heard for t, a in e]
    )
    for low, high in ((0, 0.5), (0.5, 0.9), (0.9, 1)):
        chosen = tops[(low < tops[:, 0]) & (tops[:, 0] <= high)]
        print(f"| {low} to {high} | {len(chosen)} |", *(f"{100 * m:.0f} |" for m in chosen.mean(0)))
    aucs, unnamed = unknown_aucs(train + hall, noisy[0])
    print(f"Unknown at 7 dB: AUC {with_interval(aucs)}, unnamed {with_interval(unnamed)} %")
    for name in ("default", "default, no background"):
        print(f"{name}:", *in_quiet_and_in_the_hall_alone(models[name], test, later), sep="\n  ")


if __name__ == "__main__":
    main()
