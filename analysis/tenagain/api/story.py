"""One trial, told roll by roll."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from tenagain.common.errors import NOWHERE
from tenagain.dice.narrated import Rolls, TrialRolls, TypedRolls
from tenagain.engine.house.summary import house_rule_words
from tenagain.engine.kernels import version_of
from tenagain.engine.narrate import narrate
from tenagain.engine.play import cuts_of
from tenagain.engine.setup import Metric, Setup
from tenagain.results.tactics import plans_in
from tenagain.runner import Runner
from tenagain.scenario.key_paths import Change
from tenagain.scenario.model import Part


class Told(NamedTuple):
    lines: list[str]
    result: str
    rolls: list[str]
    outcome: dict[str, int]
    metrics: Sequence[Metric]


def tell_trial(part: Part, point: int, trial: int, runner: Runner, rolls: Rolls | None = None) -> Told:
    """With its own rolls, unless others are given."""
    setup, tactics = _as_played(part, point, trial, runner)
    turns = part.replay.turns if part.replay and isinstance(rolls, TypedRolls) else None
    story = narrate(
        setup,
        rolls or TrialRolls.of(part.settings.seed, trial, setup.is_quasi_random),
        part.template.experiment.script(turns, setup, part.template.catalog) if turns else None,
    )
    rules = [house_rule_words(setup.house.rules), ""] if setup.house.rules else []
    shares = {metric.name: f"/{metric.out_of}" if metric.out_of > 1 else "" for metric in setup.metrics}
    result = ", ".join(f"{name} {value}{shares[name]}" for name, value in story.outcome.items())
    return Told([*rules, *tactics, *story.lines], result, story.rolls, story.outcome, setup.metrics)


def _as_played(part: Part, point: int, trial: int, runner: Runner) -> tuple[Setup, list[str]]:
    """Under good play, with the tactics that this trial gets, which are also told."""
    setup = part.template.setup(part.sweep.changes(point))
    if not (menu := setup.menu):
        return setup, []
    play = runner.good_play(setup, part.settings.seed)
    with np.errstate(over="ignore"):
        version = version_of(trial, cuts_of(setup.playing(play.mixes).mix))
    profiles = [profile for profile, _ in [*product(*play.mixes)][version]]
    changes = [
        Change((*slot.at, "tactics", slot.tactic), slot.written(habit), NOWHERE)
        for profile in profiles
        for slot, habit in menu.chosen(profile)
    ]
    lines = [
        "A story cannot follow perfect play, so it follows the nearest simple tactics."
    ] * menu.is_perfect
    if any(mix[1:] for mix in play.mixes):
        lines.append("Good play mixes several plans here. This story follows those that were drawn for it.")
    lines += [
        f"Under good play, the tactics of {plan.combatant} are: {plan.advice}"
        for side in menu.choosing
        for plan in plans_in(play, side, profiles[side])
    ]
    return part.template.setup(part.sweep.changes(point, *changes)), [*lines, ""]
