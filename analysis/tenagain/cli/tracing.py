"""`trace`: one trial, told."""

import re
from itertools import product
from pathlib import Path

import numpy as np

from tenagain import limits
from tenagain.cli.terminal import say, warn
from tenagain.dice.narrated import Rolls, TrialRolls, TypedRolls
from tenagain.engine.house.summary import house_rule_words
from tenagain.engine.kernels import version_of
from tenagain.engine.narrate import narrate
from tenagain.engine.play import cuts_of
from tenagain.engine.setup import Setup
from tenagain.files.errors import NOWHERE, InputError, Place
from tenagain.files.tree import as_typed
from tenagain.prose import listing
from tenagain.results.tactics import as_yaml, tactics_by_combatant
from tenagain.runner.executors import open_runner
from tenagain.scenario.key_paths import Change
from tenagain.scenario.loading import read_scenario, read_source
from tenagain.scenario.model import Options, Part, Question


def trace_file(file: Path, options: Options, trial: int | None, dice: list[str] | None) -> None:
    scenario = read_scenario(read_source(file), options)
    part = _only_point(scenario)
    rolls, heading = _rolls(part, trial, dice, seeded="seed" in options.run)
    setup, tactics = _as_played(part, trial or 0)
    turns = part.replay.turns if part.replay and isinstance(rolls, TypedRolls) else None
    story = narrate(
        setup, rolls, part.template.experiment.script(turns, setup, part.template.catalog) if turns else None
    )
    warn([*scenario.warnings, *part.warnings], str(file))
    say(part.title or scenario.title)
    say(f"{heading}{' at ' + part.sweep.describe(0) if part.sweep.axes else ''}\n")
    if setup.house.rules:
        say(f"{house_rule_words(setup.house.rules)}\n")
    for line in (*tactics, *story.lines):
        say(line)
    shares = {metric.name: f"/{metric.out_of}" if metric.out_of > 1 else "" for metric in setup.metrics}
    result = ", ".join(f"{name} {value}{shares[name]}" for name, value in story.outcome.items())
    say(f"\nResult: {result}" if result else "\nThe replay ends here, with the fight still on.")
    say("Rolls: " + ", ".join(story.rolls))


def _as_played(part: Part, trial: int) -> tuple[Setup, list[str]]:
    """Under good play, with the tactics that this trial gets, which are also told."""
    if not (menu := part.points[0].menu):
        return part.points[0], []
    with open_runner() as runner:
        play = runner.good_play(part.points[0], part.settings.seed)
    with np.errstate(over="ignore"):
        version = version_of(trial, cuts_of(part.points[0].playing(play.mixes)))
    profiles = [profile for profile, _ in [*product(*play.mixes)][version]]
    changes = [
        Change((*slot.at, "tactics", key), value, NOWHERE)
        for profile in profiles
        for slot, option in menu.chosen(profile)
        for key, value in option.settings
    ]
    lines = [
        f"Under good play, {combatant} gets “{as_yaml(tactics)}”."
        if tactics
        else f"Under good play, {combatant} keeps the plain tactics."
        for side in menu.choosing
        for combatant, tactics in tactics_by_combatant(play, side, profiles[side]).items()
    ]
    return part.template.setup(part.sweep.changes(0, *changes)), [*lines, ""]


def _only_point(scenario: Question) -> Part:
    if len(scenario.parts) > 1:
        names = listing((part.name for part in scenario.parts), "or")
        raise InputError(
            f"a trace tells one part. Add --part with {names}.", scenario.source.tree.places["parts"]
        )
    part = scenario.parts[0]
    if len(part.points) > 1:
        points = part.sweep.points
        loose = [
            (axis, steps[0])
            for axis, steps in zip(part.sweep.axes, points.T, strict=True)
            if len(set(steps)) > 1
        ]
        flags = " ".join(f'--set "{axis.names[-1]}={axis.labels[step]}"' for axis, step in loose)
        cause = f"a trace tells one sweep point, and this sweep has {len(points):,}. Pin it, as in: {flags}"
        raise InputError(cause, loose[0][0].place)
    return part


def _rolls(part: Part, trial: int | None, dice: list[str] | None, seeded: bool) -> tuple[Rolls, str]:
    if dice is not None:
        place = Place("--dice")
        if trial is not None or seeded:
            raise InputError("typed rolls replace the random ones, so leave out --trial and --seed.", place)
        words = re.findall(r"[^\s,;\[\]]+", re.sub(r"\s*\+\s*", "+", " ".join(dice)))
        return TypedRolls([(word, place) for word in words], place), "Your rolls"
    if part.replay is not None and trial is None and not seeded:
        rolls = [(as_typed(roll), place) for roll, place in part.replay.dice]
        return TypedRolls(rolls, rolls[-1][1] if rolls else part.place), "The scenario's replay"
    if not 0 <= (trial or 0) < limits.TRIALS:
        raise InputError(f"trials are numbered from 0 to {limits.TRIALS - 1:,}.", Place(f"--trial {trial}"))
    seed, number = part.settings.seed, trial or 0
    return TrialRolls(seed, number, part.points[0].is_spread), f"Trial {number} of seed {seed}"
