import librosa
import numpy as np
import pytest
import soxr
from hypothesis import given
from hypothesis import strategies as st

from amr_desktop import AmrError, fcc
from amr_desktop.core.fcc import Extractor
from amr_desktop.core.settings import FccSettings

NOISE = np.random.default_rng(0).normal(0, 0.1, 24_000)
WARPS = {
    "linear": (lambda f: f, lambda v: v),
    "mel": (lambda f: 2595 * np.log10(1 + f / 700), lambda v: 700 * (10 ** (v / 2595) - 1)),
    "log": (np.log, np.exp),
}


def plain_formula(x, rate, scale, m):
    n = round(0.05 * rate)
    warp, unwarp = WARPS[scale]
    edges = unwarp(np.linspace(warp(100), warp(8000), m + 2))
    hz = np.arange(n // 2 + 1) * rate / n
    bank = [np.interp(hz, edges[i : i + 3], [0, 1, 0]) for i in range(m)]
    rows = []
    for start in range(0, len(x) - n + 1, round(0.6 * n)):
        spectrum = np.abs(np.fft.rfft(x[start : start + n] * np.hamming(n)))
        logs = [np.log(spectrum @ triangle) for triangle in bank]
        rows.append(
            [
                sum(logs[i - 1] * np.cos(order * np.pi * (i - 0.5) / m) for i in range(1, m + 1))
                for order in range(1, min(12, m - 1) + 1)
            ]
        )
    return np.array(rows)


@pytest.mark.parametrize("scale", WARPS)
@pytest.mark.parametrize(("rate", "filters"), [(16_000, 3), (44_100, 12), (48_000, 36)])
def test_it_is_the_papers_formula(scale, rate, filters):
    expected = plain_formula(NOISE, rate, scale, filters)
    np.testing.assert_allclose(fcc(NOISE, rate, scale=scale, filters=filters), expected, atol=1e-10)
    single = fcc(NOISE.astype(np.float32), rate, scale=scale, filters=filters)
    np.testing.assert_allclose(single, expected, atol=2e-4)


@pytest.mark.parametrize(("scale", "stretch"), [("linear", 0.1), ("mel", 1), ("log", 10)])
def test_it_agrees_with_librosa(scale, stretch):
    # Slaney's scale is linear below 1 kHz and logarithmic above, hence the stretch.
    bands = librosa.feature.melspectrogram(
        y=NOISE,
        sr=48_000 * stretch,
        n_fft=2400,
        hop_length=1440,
        n_mels=12,
        window=np.hamming(2400),
        power=1,
        center=False,
        norm=None,
        htk=scale == "mel",
        fmin=100 * stretch,
        fmax=8000 * stretch,
        dtype=float,
    )
    expected = librosa.feature.mfcc(S=np.log(bands), n_mfcc=12, norm=None)[1:].T / 2
    np.testing.assert_allclose(fcc(NOISE, 48_000, scale=scale), expected, atol=1e-10)


@given(st.lists(st.integers(0, len(NOISE)), max_size=30), st.sampled_from([0, 40, 75]))
def test_any_block_size_gives_the_same(cuts, overlap):
    extractor = Extractor(FccSettings(overlap_percent=overlap), 44_100)
    streamed = np.concatenate([extractor.push(block) for block in np.split(NOISE, sorted(cuts))])
    np.testing.assert_allclose(streamed, fcc(NOISE, 44_100, overlap_percent=overlap), atol=1e-11)


@pytest.mark.parametrize("rate", [44_100, 96_000])
def test_the_rate_does_not_matter(rate):
    other = fcc(soxr.resample(NOISE, 48_000, rate), rate)
    np.testing.assert_allclose(other, fcc(NOISE, 48_000), atol=0.02)


def test_gain_integers_and_channel_layout_do_not_matter():
    expected = fcc(NOISE, 16_000)
    stereo = np.column_stack((NOISE, -NOISE))
    for same in (NOISE * 1e-5, (NOISE * 2**31).astype(np.int32), stereo, stereo.T, list(NOISE)):
        np.testing.assert_allclose(fcc(same, 16_000), expected, atol=1e-4)


@pytest.mark.parametrize(
    ("samples", "rate", "options", "cause"),
    [
        (NOISE[:480], 16_000, {}, "0.03 s long, but one frame needs 0.05 s"),
        (NOISE[:0], 16_000, {}, "one frame needs"),
        (NOISE, 8000, {}, "nothing above 4000 Hz"),
        (np.stack((NOISE * 2e-4, NOISE)), 16_000, {}, "silent on channel 1.* channel 2"),
        (np.int16(np.column_stack((0 * NOISE, 9e3 * NOISE))), 16_000, {}, "on channel 2"),
        (NOISE, 0, {}, "sample rate of 0 Hz"),
        (np.append(np.nan, NOISE), 16_000, {}, "NaN"),
        (np.append(NOISE, np.inf), 16_000, {}, "NaN"),
        (NOISE, 16_000, {"scale": "log", "filters": 64}, "between two FFT bins.*fewer filters"),
        (NOISE, 16_000, {"scale": "bark"}, "linear, mel, log"),
        (NOISE, 16_000, {"filters": 1}, "number of filters"),
        (NOISE, 16_000, {"low_hz": 9000}, "bottom of the band"),
        ([1, 2, 3] * 999, 16_000, {}, "64-bit integers"),
        (["a"], 16_000, {}, "real numbers"),
    ],
)
def test_bad_input_is_refused_with_the_cause(samples, rate, options, cause):
    with pytest.raises(AmrError, match=cause):
        fcc(samples, rate, **options)
