"""A combatant's tactics, as the few sentences that one would tell its player."""

from collections.abc import Iterator
from itertools import groupby

from tenagain.common.prose import listing, spaced
from tenagain.engine.fight.menu import PLAIN, Habit, Play, Profile, TacticSlot

NOTHING_SPECIAL = "Play as a plain fighter does."


def habit_words(slot: TacticSlot, habit: Habit) -> str:
    """Returns words such as "when the enemy has Willpower left, Dodge"."""
    cases = [
        (option, listing((line.condition.words for line in lines), "or when"))
        for option, lines in groupby(habit.lines, lambda line: line.option)
    ]
    unless = f", but not when {cases.pop(0)[1]}" if len(cases) == 2 and cases[0][0] == habit.option else ""
    told = [f"when {when}{unless}, {slot.options[option].advice}" for option, when in cases]
    # Doing nothing special goes without saying, unlike an action that a plain fighter takes.
    if not told or habit.option or slot.is_always_told or slot.is_the_designers:
        told.append(slot.options[habit.option].advice)
    return "; otherwise, ".join(told)


def advice_for(play: Play, profile: Profile, at: tuple[str, ...]) -> str:
    """`at` has the keys that lead to the combatant."""
    return " ".join(f"{one[0].upper()}{one[1:]}." for one in _pieces(play, profile, at)) or NOTHING_SPECIAL


def _pieces(play: Play, profile: Profile, at: tuple[str, ...]) -> Iterator[str]:
    for number, (slot, habit) in enumerate(zip(play.menu.slots, profile, strict=True)):
        if slot.at == at and (habit != PLAIN or (slot.is_always_told and number not in play.unused)):
            yield habit_words(slot, habit)
    if any(slot.at == at and slot.is_the_designers for slot, _ in play.menu.chosen(profile)):
        yield "in all else, do as a plain fighter does"
    if spelt_out := [
        f"“{spaced(one.tactic)}”" for one in play.menu.spelt_out if one.at == at and one.advice is None
    ]:
        yield f"keep {listing(spelt_out)} as the file has it"
    yield from (one.advice for one in play.menu.spelt_out if one.at == at and one.advice)
