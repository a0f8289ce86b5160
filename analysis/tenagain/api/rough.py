"""Quick estimates, for a first look and for finding out what a control does."""

from collections.abc import Sequence
from dataclasses import replace

from tenagain.engine.setup import Setup
from tenagain.results.estimate import Estimate
from tenagain.runner import SMALL_EXACT, Runner
from tenagain.scenario.settings import Method, RunSettings


class _RoughSettings(RunSettings):
    def exact_budget(self, setup: Setup) -> int:
        return min(SMALL_EXACT, super().exact_budget(setup))


def rough_estimates(
    setups: Sequence[Setup], asked: RunSettings, trials: int, runner: Runner
) -> list[Estimate]:
    """Exact only where that is quick, and without a search for good play."""
    method = Method.SAMPLED if asked.method == Method.SAMPLED else Method.AUTO
    settings = _RoughSettings.model_construct(
        seed=asked.seed, trials=min(trials, asked.trials), method=method
    )
    return runner.estimate([replace(setup, menu=None) for setup in setups], settings)
