"""What each option of a menu is worth, when both sides play well."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tenagain.engine.fight.menu import Habit, Mix, Play
from tenagain.engine.setup import Setup
from tenagain.results.estimate import Estimate
from tenagain.results.pairs import NoisyValue, jointly, noisy_value, side_of
from tenagain.runner import Runner
from tenagain.runner.arena import Arena, pure
from tenagain.runner.replies import ROUGH_HEATS, Change, Reply, changed
from tenagain.scenario.settings import Method, RunSettings
from tenagain.studies.variants import play_each, with_trials

OPTION_TRIALS = 32_768
NEVER, ALWAYS, NO_DIFFERENCE = "never worth taking", "always worth taking", "makes no difference"
TIMED = "worth taking at the right moment"
OUT_OF_TIME = "the round limit could decide it"


class Key(NamedTuple):
    combatant: str
    tactic: str
    value: Any


@dataclass(frozen=True)
class Worth:
    point: int
    key: Key
    share: float
    """The option is played in this share of fights, outright or under a condition."""
    lost: NoisyValue
    """What its side loses when it is forbidden."""
    imposed: NoisyValue
    """What its side gains when it is imposed."""
    is_always_taken: bool
    is_never_taken: bool
    is_timed: bool
    """These three also count a side that plays well alone, and each condition that surely gains."""
    is_known: bool
    """Its worth is unknown if forbidding or imposing it makes fights last to the default round limit."""


def worths_at(
    point: int, setup: Setup, plays: Sequence[Play], settings: RunSettings, runner: Runner
) -> Iterator[Worth]:
    """In the last of the `plays`, both sides choose. The other side keeps its tactics from there."""
    both, arena = plays[-1], runner.arena(setup, settings.seed)
    versions, found = [both.mixes], []
    for position, slot in enumerate(both.menu.slots):
        if slot.is_the_designers and position in both.unused:  # such as a spell that it does not know
            continue
        mix, theirs = both.mixes[slot.side], both.mixes[1 - slot.side]
        habits = _habits_that_gain(arena, plays, position)
        for option in range(1, len(slot.options)):
            share = round(sum(share for profile, share in mix if option in profile[position].options), 2)
            without = _without(arena, both, position, option) if share else mix
            imposed = tuple((changed(profile, Change(position, Habit(option))), its) for profile, its in mix)
            versions += [(theirs, one) if slot.side else (one, theirs) for one in (without, imposed)]
            using = [habit for habit in habits if option in habit.options]
            # A written test, such as 'me.hp <= 2', gives each answer at times.
            by_a_test = (
                slot.is_the_designers and len(slot.options) > 2 and any(0 in one.options for one in habits)
            )
            taken = habits == {Habit(option)}, not (using or by_a_test), any(habit.lines for habit in using)
            found.append(
                (Key(slot.combatant, slot.tactic, slot.options[option].value), share, slot.side, taken)
            )
    best, *others = _scores(setup, versions, settings, runner)
    for place, (key, share, side, taken) in enumerate(found):
        forbidden, forced = others[2 * place : 2 * place + 2]
        if best is None or forbidden is None or forced is None:
            yield Worth(point, key, share, NoisyValue(0), NoisyValue(0), *taken, is_known=False)
            continue
        lost = (best - forbidden) * (-1) ** side if forbidden is not best else NoisyValue(0)
        gained = (forced - best) * (-1) ** side if forced is not best else NoisyValue(0)
        yield Worth(point, key, share, lost, gained, *taken, is_known=True)


def _habits_that_gain(arena: Arena, plays: Sequence[Play], position: int) -> set[Habit]:
    """Returns one slot's habits in every plan. An option that is in none gets a search for its moment."""
    both, slot = plays[-1], plays[-1].menu.slots[position]
    habits = {
        profile[position]
        for play in plays
        if slot.side in play.menu.choosing
        for profile, _ in play.carried_to(both.menu)[slot.side]
    }
    search, taken = (
        Reply(arena, slot.side, both.mixes[1 - slot.side]),
        {n for one in habits for n in one.options},
    )
    for option in range(len(slot.options)) if position not in both.unused else ():
        if option not in taken and (
            habit := search.right_moment(both.mixes[slot.side][0][0], position, option)
        ):
            habits.add(habit)
    return habits


def _without(arena: Arena, play: Play, position: int, option: int) -> Mix:
    """The side searches its plain options again, with this option of one slot forbidden."""
    side = play.menu.slots[position].side
    search, (profile, _) = Reply(arena, side, play.mixes[1 - side], [(position, option)]), play.mixes[side][0]
    lines = tuple(line for line in profile[position].lines if line.option != option)
    habit = Habit(0 if profile[position].option == option else profile[position].option, lines).tidied()
    return pure(search.climbed(changed(profile, Change(position, habit)), ROUGH_HEATS))


def _scores(
    setup: Setup, versions: list[tuple[Mix, Mix]], settings: RunSettings, runner: Runner
) -> list[NoisyValue | None]:
    look = with_trials(settings, min(OPTION_TRIALS, settings.most_trials), method=Method.SAMPLED)
    played = play_each({one: setup.playing(one) for one in dict.fromkeys(versions)}, look, runner)
    scores = {version: _score(estimate) for version, estimate in played.items()}
    return [scores[version] for version in versions]


def _score(estimate: Estimate) -> NoisyValue | None:
    """The first side's wins, with a draw as half. None if the round limit could decide that."""
    if estimate.is_decided_by_time(estimate.metrics[0]):
        return None
    wins = noisy_value(estimate, estimate.metrics[0].name)
    if any(metric.name == "draw" for metric in estimate.metrics):
        return wins + noisy_value(estimate, "draw") * 0.5
    return wins


def notes_on(worths: list[Worth]) -> dict[Key, str]:
    """What is true of an option at every point."""
    grouped: dict[Key, list[Worth]] = {}
    for worth in worths:
        grouped.setdefault(worth.key, []).append(worth)
    risk, notes = jointly(len(worths)), {}
    # Where the search missed a better option, its choice of that tactic is not always right.
    beaten = {one.key[:2] for one in worths if side_of(one.imposed.summary()) > 0}
    for key, each in grouped.items():
        if all(one.is_timed and side_of(one.lost.summary()) >= 0 for one in each):
            notes[key] = TIMED
        elif not all(one.is_known for one in each):
            notes[key] = OUT_OF_TIME
        elif all(one.is_never_taken and one.imposed.is_nil for one in each):
            notes[key] = NO_DIFFERENCE
        elif key[:2] in beaten:
            continue
        elif all(one.is_always_taken and side_of(one.lost.summary(risk)) > 0 for one in each):
            notes[key] = ALWAYS
        elif all(one.is_never_taken and side_of(one.imposed.summary(risk)) < 0 for one in each):
            notes[key] = NEVER
    return notes
