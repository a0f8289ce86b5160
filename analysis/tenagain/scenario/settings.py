"""The `run` block: how a scenario is computed."""

from typing import Annotated, Self

from pydantic import model_validator

from tenagain import limits
from tenagain.engine.setup import Setup
from tenagain.files.errors import InputError
from tenagain.files.forms import Form
from tenagain.files.values import Choice, Large, Number, Whole, between

AUTO_PATHS = 20_000_000
"""Method `auto` is exact up to this many paths. The bounds are loose, so that takes under a second."""


class Method(Choice):
    AUTO, EXACT, SAMPLED = range(3)


class RunSettings(Form):
    seed: Annotated[Whole, between(0, 2**63 - 1)] = 0
    trials: Annotated[Large, between(1, limits.TRIALS)] = 1_000_000
    method: Method = Method.AUTO
    precision: Number | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.precision and not 1e-5 <= self.precision.value < 1:
            cause = (
                f"it must lie between 0.001% (which takes the limit of {limits.TRIALS:,} trials) and 100%."
            )
            raise InputError(f"{cause} Write it like 0.5%.", at=("precision",))
        return self

    @property
    def most_trials(self) -> int:
        """With a precision, `trials` is a ceiling."""
        return limits.TRIALS if self.precision and "trials" not in self.model_fields_set else self.trials

    def is_exact(self, setup: Setup) -> bool:
        if self.method == Method.AUTO:
            return setup.paths is not None and setup.paths <= AUTO_PATHS
        if self.method == Method.EXACT and setup.paths is None:
            raise InputError(
                "the method cannot be exact: a trial here can run to any number of rolls, so their "
                "combinations cannot all be followed. Use 'sampled' or 'auto'."
            )
        if self.method == Method.EXACT and (setup.paths or 0) > limits.EXACT_PATHS:
            cause = (
                f"an exact answer may take {setup.paths:,} paths, past the limit of {limits.EXACT_PATHS:,}."
            )
            raise InputError(f"{cause} Use 'sampled' or 'auto'.")
        return self.method == Method.EXACT
