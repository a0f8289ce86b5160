"""The odds of a roll, or of two side by side."""

from contextlib import suppress
from typing import Any

import numpy as np

from tenagain.api.view import PartView
from tenagain.app.wizards.prompts import Asking, Reply, Wizard
from tenagain.common.errors import NOWHERE, InputError
from tenagain.engine.setup import Kind
from tenagain.files.tree import from_python
from tenagain.results.estimate import Estimate
from tenagain.results.formats import value_words
from tenagain.results.wording import aloud


class Odds(Wizard):
    title = "What are the odds of a roll?"
    example = "Such as 4d6kh3, or 2d6 beside d12."

    def __init__(self, ask: Asking) -> None:
        hint = "Such as 4d6kh3, d20 + 5 >= 15, 7d10x>=9cs>=8 or max(0, 2d6 - 3)."
        typed = (
            ask("first", "Roll", "2d6", hint=hint) or "2d6",
            ask("second", "Compare it with", "", hint="Optional."),
        )
        self.rolls, kinds = [*dict.fromkeys(filter(None, typed))], set()
        for roll in self.rolls:
            with suppress(InputError):  # the answer tells what is wrong with it
                form = ask.document.game.experiments["roll"].read(from_python({"ask": roll}), NOWHERE)
                kinds.add(form.set_up(None).metrics[0].kind)
        if len(kinds) > 1:
            raise InputError(
                "one roll succeeds or fails, and the other gives a total. Make both of one kind."
            )

    def scenario(self) -> dict[str, Any]:
        title = f"The odds of {' and of '.join(self.rolls)}"
        if len(self.rolls) == 1:
            return {"title": title, "roll": {"ask": self.rolls[0]}}
        cases = {roll: {"ask": roll} for roll in self.rolls}
        return {"title": title, "roll": {"ask": self.rolls[0]}, "vary": {"dice": cases}}

    def reply(self, view: PartView) -> Reply:
        estimates, metric = view.answers.estimates, view.answers.estimates[0].metrics[0]
        values = [value_words(one, metric.name) for one in estimates]
        if metric.kind == Kind.CHANCE:
            others = "".join(
                f", and {roll} {value}" for roll, value in zip(self.rolls[1:], values[1:], strict=True)
            )
            return Reply(f"{self.rolls[0]} succeeds {values[0]} of the time{others}.", None, None)
        if len(estimates) == 1:
            return Reply(
                f"{self.rolls[0]} averages {values[0]}{_usual_range(estimates[0])}.", None, view.odds
            )
        first, second = self.rolls
        higher, lower = (aloud(_chance_of_more(*pair), True) for pair in (estimates, estimates[::-1]))
        sentence = (
            f"{first} averages {values[0]} and {second} averages {values[1]}; rolled against each other, "
            f"{first} is higher {higher} of the time, and {second} {lower}."
        )
        return Reply(sentence, view.distribution_chart, view.odds)


def _usual_range(estimate: Estimate) -> str:
    """The range leaves out at most a tenth of the rolls at each end."""
    outcomes, chances = np.array(estimate.outcomes()).T
    kept = (np.cumsum(chances) > 0.1 + 1e-9) & (np.cumsum(chances[::-1])[::-1] > 0.1 + 1e-9)
    low, high = outcomes[kept][[0, -1]].astype(int)
    span = f"from {low} to {high}" if low < high else str(low)
    return f", and is {span} in {aloud(round(chances[kept].sum(), 12), True)} of rolls"


def _chance_of_more(one: Estimate, other: Estimate) -> float:
    (ours, our_chances), (theirs, their_chances) = (np.array(each.outcomes()).T for each in (one, other))
    below = np.concatenate([[0], np.cumsum(their_chances)])[np.searchsorted(theirs, ours)]
    return round(float(our_chances @ below), 12)
