import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

from amr_desktop.core.recognition.gaussians import BroadGaussians, Gaussians
from amr_desktop.core.recognition.mgd import Mgd
from amr_desktop.core.recognition.neighbours import Neighbours
from amr_desktop.core.recognition.profile import Moments


def clouds(seed, sizes, width):
    random = np.random.default_rng(seed)
    return [
        (
            40
            + random.normal(size=width)
            + random.normal(size=(size, width)) * random.uniform(0.5, 2)
        )
        for size in sizes
    ]


@given(st.integers(0, 999), st.integers(1, 12))
def test_mgd_votes_for_the_highest_density_with_equal_priors(seed, width):
    *classes, frames = clouds(seed, (60, 600, 90, 300), width)
    mgd = Mgd(tuple(Mgd.profile(str(n), each) for n, each in enumerate(classes)), width)
    densities = np.array(
        [multivariate_normal(each.mean(0), np.cov(each.T)).logpdf(frames) for each in classes]
    )
    chosen = densities[mgd.votes(frames)[0], np.arange(len(frames))]
    np.testing.assert_allclose(chosen, densities.max(axis=0), atol=1e-2)


@pytest.mark.parametrize(("frames", "width", "kept"), [(6, 11, 5), (70, 63, 12), (160, 63, 20)])
def test_mgd_drops_trailing_coefficients_for_every_class_alike(frames, width, kept):
    classes = clouds(0, (frames, 900), width)
    profiles = tuple(Mgd.profile(str(n), each) for n, each in enumerate(classes))
    assert Mgd(profiles, width).width == kept


@given(st.integers(0, 999), st.integers(1, 900), st.integers(1, 40), st.integers(2, 12))
def test_knn_agrees_with_sorting_every_distance(seed, size, k, width):
    *classes, frames = (each.round(4) for each in clouds(seed, (size, 7, 50, 150), width))
    knn = Neighbours(tuple(Neighbours.profile(str(n), c) for n, c in enumerate(classes)), width, k)
    owners = np.repeat(range(3), [len(each) for each in classes])
    distances = ((frames[:, None] - np.concatenate(classes)) ** 2).sum(axis=2)
    order = distances.argsort(axis=1)
    last, following = np.take_along_axis(distances, order[:, k - 1 : k + 1], axis=1).T
    untied = following - last > 1e-3 * following + 1e-4
    expected = np.array([np.bincount(owners[row[:k]]).argmax() for row in order])
    assert untied.mean() > 0.3
    assert (knn.votes(frames)[0] == expected)[untied].all()


@given(st.integers(0, 999))
def test_merged_moments_are_those_of_all_the_frames(seed):
    first, second = clouds(seed, (5, 70), 4)
    merged = Moments.of(first, 5).merged(Moments.of(second, 70))
    both = np.concatenate((first, second))
    assert merged.mean == pytest.approx(both.mean(axis=0))
    assert merged.covariance == pytest.approx(np.cov(both.T))


@pytest.mark.parametrize("kind", [Gaussians, BroadGaussians])
@pytest.mark.parametrize(("width", "frames"), [(1, 3), (2, 0), (12, 1), (79, 150)])
def test_distances_are_mahalanobis(kind, width, frames):
    random = np.random.default_rng(width)
    means, features = random.normal(0, 3, (4, width)), random.normal(0, 3, (frames, width))
    roots = random.normal(size=(4, width, width)) / width**0.5
    covariances = roots @ roots.mT + 0.04 * np.eye(width)
    steps = features - means[:, None]
    expected = (steps @ np.linalg.inv(covariances) * steps).sum(axis=2)
    distances = kind(means, np.linalg.cholesky(covariances)).distances(features)
    assert distances == pytest.approx(expected, rel=1e-4, abs=1e-3)
