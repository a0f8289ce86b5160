"""The `run` block: how a scenario is computed."""

from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from tenagain.common import limits
from tenagain.common.errors import InputError
from tenagain.common.values import Choice
from tenagain.engine.setup import Setup
from tenagain.files.forms import Form
from tenagain.files.values import Large, Number, Text, Whole, as_list, between

FIRST_CHECK = 16_384
"""With a precision, trials double from this many."""
QUASI_RANDOM_TRIALS = 1 << 20
"""The default for one turn. Its points fill the space most evenly at a power of two."""
AUTO_PATHS = 20_000_000
"""Method `auto` follows up to this many paths of one turn, which takes about a second."""
TRIAL_WORK = 100
"""What sampling a fight costs for each fighter and trial, in the units of an exact fight's work."""
LEAST_WORK, WORK_A_FIGHTER = 100, 50
"""An exact fight is taken to cost at least the first, times the second for each fighter."""


class Method(Choice):
    AUTO, EXACT, SAMPLED = range(3)


class RunSettings(Form):
    seed: Annotated[Whole, between(0, 2**63 - 1)] = 0
    trials: Annotated[Large, between(1, limits.TRIALS)] = 1_000_000
    method: Method = Method.AUTO
    precision: Number | None = None
    distributions: Annotated[tuple[Text, ...], BeforeValidator(as_list)] = ()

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

    def fitted_to(self, setup: Setup) -> Self:
        """Returns these settings with the default number of trials for this kind of experiment."""
        if "trials" in self.model_fields_set or not setup.is_quasi_random:
            return self
        return self.model_construct(self.model_fields_set, **dict(self, trials=QUASI_RANDOM_TRIALS))

    def exact_budget(self, setup: Setup) -> int:
        """How many paths an exact answer may take, or for a fight how much work. 0 means sampling."""
        if setup.menu and setup.menu.is_perfect and self.method == Method.SAMPLED:
            raise InputError("perfect play is worked out exactly. Take the method out, or use 'play: best'.")
        if setup.is_perfect:
            return limits.EXACT_WORK
        if (never := setup.never_exact) and self.method == Method.EXACT:
            raise InputError(f"the method cannot be exact: {never}. Use 'sampled' or 'auto'.")
        if self.method == Method.SAMPLED or never:
            return 0
        if self.method == Method.EXACT:
            return limits.EXACT_WORK if setup.fighters else limits.EXACT_PATHS
        if not setup.fighters:
            return AUTO_PATHS
        if "trials" in self.model_fields_set:
            return 0
        budget = min(limits.EXACT_WORK, self._likely_trials * setup.fighters * TRIAL_WORK)
        return budget if budget >= LEAST_WORK * WORK_A_FIGHTER**setup.fighters else 0

    @property
    def _likely_trials(self) -> int:
        """Returns the trials for an even chance, which takes the most."""
        return max(FIRST_CHECK, int(1 / self.precision.value**2)) if self.precision else self.trials
