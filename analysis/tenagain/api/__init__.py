"""`load`, `run` and `Result`: what `import tenagain` offers."""

import warnings
from collections.abc import Mapping
from os import PathLike
from typing import Any

from tenagain.api.answering import answer, prepare
from tenagain.api.result import Result
from tenagain.files.errors import ScenarioWarning
from tenagain.files.tree import from_python
from tenagain.runner import threads
from tenagain.scenario.loading import Options, read_source
from tenagain.scenario.model import Scenario

__all__ = ["Result", "load", "run"]


def load(scenario: str | PathLike[str] | Mapping[str, Any]) -> Scenario:
    """Reads and checks a scenario file, or a dict of the same shape. Bad input raises InputError."""
    return prepare(read_source(scenario), Options())


def run(
    scenario: str | PathLike[str] | Mapping[str, Any] | Scenario,
    *,
    seed: int | None = None,
    trials: int | None = None,
    method: str | None = None,
    workers: int | None = None,
) -> Result:
    """Answers a scenario. The arguments override its `run` block, and `workers` changes no result."""
    given = {"seed": seed, "trials": trials, "method": method}
    options = Options(from_python({key: value for key, value in given.items() if value is not None}))
    if not isinstance(scenario, Scenario):
        scenario = prepare(read_source(scenario), options)
    elif options.run:
        scenario = prepare(scenario.source, options)
    with threads(workers) as runner:
        result = Result(scenario, answer(scenario, runner))
    for warning in result.warnings:
        warnings.warn(warning, ScenarioWarning, stacklevel=2)
    return result
