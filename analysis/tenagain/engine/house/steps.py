"""Following the house rules at a step, as a trial runs."""

from typing import Any

import numpy as np

from tenagain.dice.rule import Dice, note, rare_rule, rule
from tenagain.dice.sets import is_in
from tenagain.engine.formulas.machine import Fault, fail_in
from tenagain.engine.house.keeping import holds_for
from tenagain.engine.house.lookups import fill_frame, run_from
from tenagain.engine.house.memo import UNKNOWN, recall, remember
from tenagain.engine.house.reading import Where, read
from tenagain.engine.house.records import FRAME, NONE, VALUE, Clause, GameCallbacks, Holder, House, Watched
from tenagain.engine.records import at

_ROWS = 10_007
"""More than a set-up can have."""


@rule
def is_ruled(rules: Any, step: int) -> bool:
    return is_in(step, rules["house"]["steps"])


@rule
def ruled(
    dice: Dice, scene: Any, game: GameCallbacks, step: int, attacker: Any, weapon: Any, target: Any,
    facts: tuple[int, ...],
) -> int:  # fmt: skip
    """What the house rules make of the first of the `facts`, which is the book's result."""
    if not is_ruled(scene["rules"], step):
        return facts[0]
    known = recalled(scene, game, step, attacker, weapon["row"], target, facts)
    if known != UNKNOWN:
        return known
    return work_through(dice, scene, game, step, attacker, weapon["row"], target, facts)


@rare_rule
def recalled(
    scene: Any,
    game: GameCallbacks,
    step: int,
    attacker: Any,
    weapon: int,
    target: Any,
    facts: tuple[int, ...],
) -> int:
    """Without the dice, this is a much cheaper call."""
    house = scene["rules"]["house"]
    if not at(house["at_steps"], step)["is_settled"]:
        return UNKNOWN
    return recall(house["memo"], key_of(scene, game, step, attacker, weapon, target, facts))


@rule
def key_of(
    scene: Any,
    game: GameCallbacks,
    step: int,
    attacker: Any,
    weapon: int,
    target: Any,
    facts: tuple[int, ...],
) -> tuple[int, ...]:
    here, one, other = at(scene["rules"]["house"]["at_steps"], step), 0, 0
    if here["watching"] > 0:
        one = watched_value(scene, game, here["watched"][0], attacker, target)
    if here["watching"] > 1:
        other = watched_value(scene, game, here["watched"][1], attacker, target)
    rows = (((1 + step) * _ROWS + attacker["row"]) * _ROWS + weapon) * _ROWS + target["row"]
    return (rows, one, other, *facts)


@rule
def watched_value(scene: Any, game: GameCallbacks, watched: Watched, attacker: Any, target: Any) -> int:
    if watched["where"] == Where.ROUND:
        return int(scene["rules"]["house"]["round"])
    return read(scene, game, watched["where"], watched["which"], target if watched["of_target"] else attacker)


@rare_rule
def work_through(
    dice: Dice, scene: Any, game: GameCallbacks, step: int, attacker: Any, weapon: int, target: Any,
    facts: tuple[int, ...],
) -> int:  # fmt: skip
    house: House = scene["rules"]["house"]
    for place, fact in enumerate(facts):
        house["program"]["registers"][FRAME + VALUE + place] = fact
    result = follow_clauses(dice, scene, game, step, attacker, weapon, target)
    if at(house["at_steps"], step)["is_settled"]:
        remember(house["memo"], key_of(scene, game, step, attacker, weapon, target, facts), result)
    return result


@rare_rule
def follow_clauses(
    dice: Dice, scene: Any, game: GameCallbacks, step: int, attacker: Any, weapon: int, target: Any
) -> int:
    """The scenario's come first, then the character's, the gear's, and those of conditions."""
    house: House = scene["rules"]["house"]
    registers = house["program"]["registers"]
    fill_frame(house, FRAME, attacker["slot"]["index"], target["slot"]["index"], weapon)
    for number in range(at(house["at_steps"], step)["first"], at(house["at_steps"], step)["stop"]):
        clause = at(house["clauses"], number)
        owner = target["slot"]["index"] if clause["by_target"] else attacker["slot"]["index"]
        use = np.uint64(clause["use"] + owner)
        if not (
            is_held(game, clause, attacker, weapon, target) and holds_for(house, clause["condition"], owner)
        ):
            continue
        if clause["uses"] != NONE and house["kept"][use] == clause["uses"]:
            continue
        above, below = run_from(dice, scene, game, clause["start"])
        if below != 0:
            result = result_of(dice, clause, registers[FRAME + VALUE], above, below)
            if clause["uses"] != NONE:
                house["kept"][use] += 1
                note(dice, "  That is use {} of {}.", house["kept"][use], clause["uses"])
            if clause["script"] != NONE:
                run_from(dice, scene, game, clause["script"])
            registers[FRAME + VALUE] = result
    return registers[FRAME + VALUE]


@rule
def is_held(game: GameCallbacks, clause: Clause, attacker: Any, weapon: int, target: Any) -> bool:
    if clause["holder"] == Holder.ANYONE:
        return True
    if clause["holder"] == Holder.WEAPON:
        return clause["row"] == weapon
    if clause["holder"] == Holder.TARGETS_WEAPON:
        return clause["row"] == game.row_in_hand(target)
    return bool(clause["row"] == (attacker["row"] if clause["holder"] == Holder.ATTACKER else target["row"]))


@rule
def result_of(dice: Dice, clause: Clause, before: int, above: int, below: int) -> int:
    result = above if below == 1 else above // below
    if not clause["is_told"]:
        return before
    if result * below == above:
        note(dice, "  {}: {} becomes {}.", clause, before, result)
    else:
        note(
            dice, "  {}: {} becomes {:fraction}, rounded down to {}.", clause, before, (above, below), result
        )
    if result > clause["most"] or (result < clause["least"] and not clause["stops"]):
        fail_in(dice, clause["formula"], Fault.RESULT)
    if result < clause["least"]:
        note(dice, "  It stops at {}.", clause["least"])
    return max(result, clause["least"])
