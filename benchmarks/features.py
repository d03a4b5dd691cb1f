"""`fcc()` against the fastest of audioflux, librosa and torch. Synthetic sound."""

from collections.abc import Callable, Iterator
from functools import partial

import audioflux
import librosa
import numpy as np
import torch

from amr_desktop import fcc
from benchmarks.timing import Row, bare_fft, race

torch.set_num_threads(1)
FILTERS = 12
# Rate, seconds and frame length. audioflux takes only powers of two, so it races on the last two.
CASES = [
    *((rate, 60, round(0.05 * rate)) for rate in (48_000, 16_000, 44_100, 96_000)),
    *((48_000, seconds, 2400) for seconds in (0.05, 3)),
    (16_000, 3600, 800),
    *((48_000, 60, length) for length in (2048, 4096)),
]


def peers(sound: np.ndarray, rate: int, length: int) -> dict[str, Callable[[], np.ndarray]]:
    """Each peer's way to the mel FCC."""
    hop = round(0.6 * length)
    band = {"sr": rate, "n_mels": FILTERS, "fmin": 100, "fmax": 8000, "htk": True, "norm": None}
    frames = {"n_fft": length, "hop_length": hop, "center": False}
    window = np.hamming(length).astype(np.float32)
    orders = np.outer(np.arange(1, FILTERS), np.arange(FILTERS) + 0.5)
    cosines = np.cos(orders * np.pi / FILTERS).astype(np.float32)

    def with_librosa() -> np.ndarray:
        bands = librosa.feature.melspectrogram(y=sound, window=window, power=1, **band, **frames)
        return librosa.feature.mfcc(S=np.log(bands), n_mfcc=FILTERS, norm=None)[1:].T / 2

    bank = librosa.filters.mel(n_fft=length, **band)
    tensor, taper, filters, dct = map(torch.from_numpy, (sound, window, bank, cosines))

    def with_torch() -> np.ndarray:
        spectrum = torch.stft(tensor, window=taper, return_complex=True, **frames)
        return (dct @ (filters @ spectrum.abs()).log()).T.numpy()

    if length.bit_count() > 1:
        return {"librosa": with_librosa, "torch": with_torch}
    transform = audioflux.BFT(
        num=FILTERS,
        radix2_exp=int(np.log2(length)),
        samplate=rate,
        low_fre=100,
        high_fre=8000,
        slide_length=hop,
        window_type=audioflux.type.WindowType.HAMM,
        scale_type=audioflux.type.SpectralFilterBankScaleType.MEL,
        data_type=audioflux.type.SpectralDataType.MAG,
    )

    def with_audioflux() -> np.ndarray:
        return (cosines @ np.log(transform.bft(sound, result_type=1))).T

    return {"librosa": with_librosa, "torch": with_torch, "audioflux": with_audioflux}


def rows() -> Iterator[Row]:
    for rate, seconds, length in CASES:
        sound = np.random.default_rng(0).normal(0, 0.1, round(rate * seconds)).astype(np.float32)
        ours = partial(fcc, sound, rate, scale="mel", frame_ms=1000 * length / rate)
        theirs = peers(sound, rate, length)
        for name, peer in theirs.items():
            # audioflux moves each filter's edges to the nearest FFT bin.
            np.testing.assert_allclose(ours(), peer(), atol=0.5 if name == "audioflux" else 1e-3)
        work = f"FCC, {seconds:g} s at {rate / 1000:g} kHz, frames of {length}"
        fft = bare_fft(sound, length, round(0.6 * length))
        yield race(work, ours, theirs, 2, min(300, 1 + round(1200 / seconds)), fft=fft)
