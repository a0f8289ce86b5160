"""Following a tactic that good play has patched into the scene.

A grown tactic is data, and no code, so that a search can try thousands without writing a formula.
"""

from enum import IntEnum
from typing import Any

import numpy as np

from tenagain.dice.rule import Dice, prefers, rare_rule, rule
from tenagain.engine.house.reading import Where, read, read_further
from tenagain.engine.house.records import NOBODY, SURVEY_ROWS, CueSource, GameCallbacks, House
from tenagain.engine.records import at

BY_PROVISO = 1 << 41
"""A choice is this plus the number of a proviso, where one decides."""
THE_CHOOSER, THE_TARGET = -2, -3
_SCATTER = 2_654_435_761


class ProvisoKind(IntEnum):
    """A `FREE` one leaves its two answers to perfect play. A `SURVEY` notes all cues, and goes on."""

    TEST, FREE, SURVEY = range(3)


@rare_rule
def follow_provisos(dice: Dice, scene: Any, game: GameCallbacks, choice: int, me: int, target: int) -> int:
    while choice >= BY_PROVISO:
        proviso, is_above = at(scene["rules"]["house"]["provisos"], choice - BY_PROVISO), False
        if proviso["kind"] == ProvisoKind.TEST:
            is_above = cue_of(scene, game, proviso["cue"], me, target) > proviso["bound"]
        elif proviso["kind"] == ProvisoKind.FREE:
            is_above = prefers(dice, at(scene["fighters"], me)["slot"]["side"])
        else:
            survey(scene, game, me, target)
        choice = proviso["above"] if is_above else proviso["up_to"]
    return choice


@rule
def cue_of(scene: Any, game: GameCallbacks, cue: CueSource, me: int, target: int) -> int:
    who = me if cue["who"] == THE_CHOOSER else target if cue["who"] == THE_TARGET else cue["who"]
    if who == NOBODY:
        return 0
    if cue["where"] <= Where.TEAM:
        return read(scene, game, cue["where"], cue["which"], at(scene["fighters"], who))
    return read_further(scene, game, cue["where"], cue["which"], who, target)


@rare_rule
def survey(scene: Any, game: GameCallbacks, me: int, target: int) -> None:
    """This is reservoir sampling. It must leave the dice alone, so it scatters by the count."""
    house: House = scene["rules"]["house"]
    count, width = house["surveyed"], house["cue_count"]
    row = count if count < SURVEY_ROWS else (count * _SCATTER >> 8) % (count + 1)
    house["surveyed"] += 1
    for column in range(width if row < SURVEY_ROWS else 0):
        value = cue_of(scene, game, house["cues"][column], me, target)
        house["survey"][np.uint64(row * width + column)] = value


def survey_in(house: House) -> list[tuple[int, ...]]:
    """Returns a row of cues for each choice that the survey kept."""
    width, rows = house["cue_count"], min(house["surveyed"], SURVEY_ROWS)
    return [tuple(map(int, house["survey"][row * width : (row + 1) * width])) for row in range(rows)]
