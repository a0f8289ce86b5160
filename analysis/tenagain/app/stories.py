"""A story as the page tells it: how it ended and why, and then a chapter for each round."""

import re
from typing import NamedTuple

from tenagain.api.story import Told
from tenagain.common.prose import counted, listing, named, side_words, spaced
from tenagain.games.formulas.words import name_words
from tenagain.results.wording import sentence_case

MOST_LINES = 2000
_HEADING = re.compile(r"Round \d+|== (.*) ==")
_KEY = re.compile(r"(?<![\w.])[^\W\d]\w*(?:\.[^\W\d]\w*)+|\w+_\w+")


class Chapter(NamedTuple):
    title: str
    lines: list[str]


def _in_words(line: str) -> str:
    return _KEY.sub(lambda found: name_words(found[0]), line)


def chapters(told: Told) -> list[Chapter]:
    """The first chapter has all that comes before any round."""
    found, fight = [Chapter("", [])], ""
    for line in map(_in_words, "\n".join(told.lines[:MOST_LINES]).split("\n")):
        if heading := _HEADING.fullmatch(line):
            fight = heading[1] or fight
            stage = "before the first round" if heading[1] else line.lower()
            found.append(Chapter(sentence_case(", ".join(filter(None, [fight, stage]))), []))
        elif line:
            found[-1].lines.append(line)
    return [one for one in found if one.lines]


def opening(told: Told) -> str:
    outcome = told.outcome
    if "fights_won" in outcome:
        lost = [name for name in _named_by(told, ".win") if not outcome[f"{name}.win"]][1:]
        won = counted(outcome["fights_won"], "fight")
        ending = (
            f"was stopped at “{spaced(lost[0])}”, after winning {won}" if lost else f"got through its {won}"
        )
        return f"The party {ending}.{_deeds(told)}"
    if len(sides := _named_by(told, ".win")) != 2 or "draw" not in outcome:
        return _plain_result(told)
    when, lines = f"in round {outcome['rounds']}", "\n".join(told.lines)
    damage = listing(
        f"{side_words(side)} took {outcome.get(f'{side}.damage_taken', 0)} damage" for side in sides
    )
    damage = (
        f" {sentence_case(damage)}." if any(outcome.get(f"{side}.damage_taken") for side in sides) else ""
    )
    for winner, loser in (sides, sides[::-1]):
        if outcome[f"{winner}.win"]:
            why = f"none of {side_words(loser)} was left standing"
            why = f"all of {side_words(loser)} had fallen or fled" if " flees." in lines else why
            why = "their goal was met" if f"The goal of {winner} is met." in lines else why
            return f"{sentence_case(side_words(winner))} won {when}, because {why}.{damage}{_deeds(told)}"
    return f"Nobody won: {lines.rpartition('A draw: ')[2].partition('.')[0]}, {when}.{damage}{_deeds(told)}"


def _named_by(told: Told, ending: str) -> list[str]:
    return [name.removesuffix(ending) for name in told.outcome if name.endswith(ending)]


def _deeds(told: Told) -> str:
    """It names who dealt the most damage, where more than two could have."""
    dealt = {name: told.outcome[f"{name}.damage_dealt"] for name in _named_by(told, ".damage_dealt")}
    if len(dealt) < 3 or not (most := max(dealt.values())):
        return ""
    return f" The most, {most}, was dealt by {listing(named(name) for name in dealt if dealt[name] == most)}."


def _plain_result(told: Told) -> str:
    """A roll or an attack tells its first result, and each other that is not nothing."""
    facts = []
    for number, metric in enumerate(told.metrics):
        if (value := told.outcome[metric.name]) or not number:
            facts.append(f"{spaced(metric.name)}: {('yes' if value else 'no') if metric.percent else value}")
    return f"{sentence_case('; '.join(facts))}."
