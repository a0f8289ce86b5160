"""What a formula or a script asks of the scene as it runs. A fighter is its position, or NOBODY."""

from typing import Any

import numpy as np

from tenagain.dice.rule import Dice, note, rare_rule, rule, run_machine_code
from tenagain.engine.formulas.machine import Instruction, Operation, operands_of, work_out
from tenagain.engine.house.keeping import give_condition, is_acting
from tenagain.engine.house.ledger import log_help
from tenagain.engine.house.provisos import follow_provisos
from tenagain.engine.house.reading import Where, read, read_further
from tenagain.engine.house.records import ME, NOBODY, OTHER, WEAPON, GameCallbacks, House
from tenagain.engine.records import at


@rule
def fill_frame(house: House, frame: int, me: int, other: int, weapon: int) -> None:
    registers = house["program"]["registers"]
    registers[np.uint64(frame + ME)], registers[np.uint64(frame + OTHER)] = me, other
    registers[np.uint64(frame + WEAPON)] = weapon


@rule
def run_from(dice: Dice, scene: Any, game: GameCallbacks, start: int) -> tuple[int, int]:
    """Runs the house's program from this place in its code. Machine code seldom needs the interpreter."""
    program = scene["rules"]["house"]["program"]
    if program["machine_code"]:
        start = run_machine_code(dice, program, start)
        if at(program["code"], start)["operation"] == Operation.END:
            program["ended_at"] = start
            return operands_of(program, at(program["code"], start))
    return interpret(dice, scene, game, start)


@rare_rule
def interpret(dice: Dice, scene: Any, game: GameCallbacks, start: int) -> tuple[int, int]:
    return work_out(dice, scene["rules"]["house"]["program"], start, look_up, scene, game)


@rule
def look_up(dice: Dice, line: Instruction, left: int, right: int, scene: Any, game: GameCallbacks) -> int:
    if line["detail"] <= Where.TEAM and left != NOBODY:
        return read(scene, game, line["detail"], line["which"], at(scene["fighters"], left))
    return look_further(dice, line, left, right, scene, game)


@rare_rule
def look_further(
    dice: Dice, line: Instruction, left: int, right: int, scene: Any, game: GameCallbacks
) -> int:
    where, which = line["detail"], line["which"]
    if where <= Where.END_TURN and left == NOBODY:
        return 0
    if Where.KEEP <= where <= Where.END_TURN:
        change(dice, scene, game, line, at(scene["fighters"], left), right)
        return 0
    if where < Where.WISH:
        return read_further(scene, game, where, which, left, right)
    if where == Where.WISH:
        wish = read(scene, game, Where.SHEET, which, at(scene["fighters"], left))
        return follow_provisos(dice, scene, game, wish, left, right)
    if where == Where.REROLL:
        return game.reroll(dice, scene["rules"], left)
    return game.own_roll(dice, scene["rules"], where - Where.OWN_ROLL, left, right)


@rule
def change(dice: Dice, scene: Any, game: GameCallbacks, line: Instruction, fighter: Any, value: int) -> None:
    """In a trace, the line has the name of what it changes."""
    where, which, house = line["detail"], line["which"], scene["rules"]["house"]
    if where <= Where.KEEP_UNTOLD:
        slot = fighter["slot"]
        place = which + (slot["side"] if where == Where.KEEP_FOR_TEAM else slot["index"])
        if where != Where.KEEP_UNTOLD and value != at(house["kept"], place):
            note(dice, "  {} {}: {} becomes {}.", line, fighter, at(house["kept"], place), value)
        house["kept"][np.uint64(place)] = value
    elif where == Where.GIVE or where == Where.ADD_TURNS:
        give_condition(dice, house, fighter, which, value, where == Where.GIVE)
    elif where == Where.SET_STATE:
        before = game.state_of(fighter, which)
        game.set_state(dice, scene, fighter, which, value)
        if game.state_of(fighter, which) != before and not is_acting(house, fighter["slot"]["index"]):
            log_help(house, house["turn"]["acting"] - 1)
    elif where == Where.TALLY:
        number = at(house["facts"], which + fighter["row"])
        if number >= 0:
            note(dice, "  {} counts {} towards '{}'.", fighter, value, line)
            house["tallies"][np.uint64(number)] += value
    elif where == Where.TELL:
        note(dice, "  For {}, {} is {:no|yes}.", fighter, line, value != 0)
    elif is_acting(house, fighter["slot"]["index"]):
        note(dice, "  {} does nothing more this turn.", fighter)
        house["turn"]["is_ended"] = True
