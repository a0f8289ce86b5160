import numpy as np
import pytest
from scipy import stats

import tenagain


def test_it_broadcasts_like_numpy():
    rolls = tenagain.roll_pools(dice=[3, 5, 8], again=9, size=(1_000_000, 3), seed=1)
    assert rolls.mean(axis=0) == pytest.approx(np.array([3, 5, 8]) * 3 / 8, abs=0.006)
    crossed = tenagain.roll_pools([[0], [70]], [8, "none"], rote=[False, True], size=(200_000, 2, 2), seed=1)
    assert crossed.mean(axis=0) == pytest.approx(np.array([[1 / 9, 1 / 9], [30, 35.7]]), rel=0.03)
    assert crossed.min() == 0
    assert tenagain.roll_pools([[1, 2, 3]]).shape == (1, 3)
    assert tenagain.roll_pools(4).shape == ()
    assert tenagain.roll_pools(4, size=0).shape == (0,)


def test_rolls_fit_the_distribution_far_into_the_tail():
    """With 8-again a pool's successes are the failures before its nth miss: negative binomial."""
    rolls = tenagain.roll_pools(10, 8, size=20_000_000, seed=2)
    expected = stats.nbinom(10, 0.7)
    chances = np.append(expected.pmf(range(24)), expected.sf(23))
    assert stats.chisquare(np.bincount(rolls.clip(max=24)), chances * len(rolls)).pvalue > 0.001
    assert max(abs(np.corrcoef(rolls[:-lag], rolls[lag:])[0, 1]) for lag in (1, 4, 1025)) < 0.001


def test_a_seed_repeats_and_no_seed_does_not():
    def roll(seed):
        return tenagain.roll_pools(10, size=100, seed=seed).tolist()

    assert roll(3) == roll(3) != roll(4)
    assert roll(None) != roll(None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"dice": 101}, "limit of 100"),
        ({"dice": 2.5}, "whole numbers"),
        ({"dice": 3, "again": 7}, "10, 9, 8 or none"),
        ({"dice": [1, 2], "size": (5, 3)}, "broadcast"),
        ({"dice": 3, "seed": -1}, "seed"),
        ({"dice": 3, "rote": "yes"}, "true or false"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(tenagain.InputError, match=cause):
        tenagain.roll_pools(**arguments)
