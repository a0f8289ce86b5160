"""Who did what. Each combatant has a page of the house's tallies, if a scenario asks for any of this."""

from enum import IntEnum
from typing import Any

import numpy as np

from tenagain.dice.rule import rare_rule, rule
from tenagain.engine.house.records import NOBODY, NONE, House
from tenagain.engine.records import at


class Deed(IntEnum):
    DAMAGE_DEALT, FELLED, HEALING, TURNS, WASTED_TURNS, DOWN_EARLY = range(6)


@rare_rule
def open_the_ledger(house: House) -> None:
    ledger = house["ledger"]
    ledger["has_acted"] = ledger["has_helped"] = False
    ledger["falls"], ledger["whose_turn"] = 0, NOBODY
    for who in range(house["fighters"]):
        ledger["had_a_turn"][who] = ledger["hurt_by"][who] = 0
        ledger["just_fell"][who] = ledger["fell_in"][who] = 0
    for number in range(house["tally_count"]):
        house["tallies"][number] = 0


@rule
def enter(house: House, page: int, deed: int, amount: int) -> None:
    if page != NONE:
        house["tallies"][np.uint64(page + deed)] += amount


@rule
def log_attack(scene: Any, attacker: Any, target: Any, damage: int) -> None:
    house: House = scene["rules"]["house"]
    if attacker["slot"]["index"] == house["ledger"]["whose_turn"]:
        house["ledger"]["has_acted"] = True
    log_harm(scene, attacker["slot"]["index"], target, damage)


@rule
def log_harm(scene: Any, doer: int, victim: Any, points: int) -> None:
    """Only harm to an enemy counts."""
    house: House = scene["rules"]["house"]
    if (
        points > 0
        and doer != NOBODY
        and at(scene["fighters"], doer)["slot"]["side"] != victim["slot"]["side"]
    ):
        enter(house, at(house["pages"], doer), Deed.DAMAGE_DEALT, points)
        house["ledger"]["hurt_by"][np.uint64(victim["slot"]["index"])] = at(house["pages"], doer) + 1
        log_help(house, doer)


@rule
def log_healing(scene: Any, doer: int, patient: Any, points: int) -> None:
    house: House = scene["rules"]["house"]
    if (
        points > 0
        and doer != NOBODY
        and at(scene["fighters"], doer)["slot"]["side"] == patient["slot"]["side"]
    ):
        enter(house, at(house["pages"], doer), Deed.HEALING, points)
        log_help(house, doer)


@rule
def log_help(house: House, doer: int) -> None:
    """The turn is not wasted, if it is this fighter's."""
    if house["has_ledger"] and doer != NOBODY and doer == house["ledger"]["whose_turn"]:
        house["ledger"]["has_helped"] = True


@rule
def log_turn(house: House, fighter: Any) -> None:
    ledger, who = house["ledger"], fighter["slot"]["index"]
    ledger["whose_turn"] = who
    if fighter["state"]["standing"]:
        enter(house, at(house["pages"], who), Deed.TURNS, 1)
        ledger["had_a_turn"][np.uint64(who)] = 1


@rule
def close_the_turn(house: House) -> None:
    ledger = house["ledger"]
    if ledger["has_acted"] and not ledger["has_helped"]:
        enter(house, at(house["pages"], ledger["whose_turn"]), Deed.WASTED_TURNS, 1)
    ledger["has_acted"] = ledger["has_helped"] = False
    ledger["whose_turn"] = NOBODY


@rare_rule
def log_fall(house: House, who: int) -> None:
    """Whose blow it was may be told only later, so the fall is entered as the step ends."""
    ledger = house["ledger"]
    ledger["just_fell"][np.uint64(who)], ledger["falls"] = 1, 1
    if at(ledger["fell_in"], who) == 0:
        ledger["fell_in"][np.uint64(who)] = house["round"]


@rare_rule
def enter_falls(scene: Any) -> None:
    """A fall goes to the enemy who last hurt the fighter, even if it bled out or fainted later."""
    house: House = scene["rules"]["house"]
    ledger = house["ledger"]
    ledger["falls"] = 0
    for who in range(house["fighters"]):
        if ledger["just_fell"][who]:
            fighter = at(scene["fighters"], who)
            enter(house, ledger["hurt_by"][who] - 1, Deed.FELLED, fighter["slot"]["heads"])
            if not (ledger["had_a_turn"][who] or fighter["state"]["stood_again"]):
                enter(house, house["pages"][who], Deed.DOWN_EARLY, fighter["slot"]["heads"])
            ledger["just_fell"][who], ledger["hurt_by"][who], ledger["had_a_turn"][who] = 0, 0, 1


@rule
def watch_numbers(house: House, me: int, target: int, is_after: bool) -> None:
    """Notes before an action, and compares after it, the numbers of its target, or else of everyone.

    A fighter's own count only if one rises, so that paying for the action is no help.
    """
    house["ledger"]["has_acted"] = True
    first, stop = (0, house["fighters"]) if target == NOBODY else (target, target + 1)
    own = house["own_column_count"]
    for number in range(0 if house["ledger"]["has_helped"] else own + house["condition_count"]):
        column = house["own_columns"][number] if number < own else house["conditions"][number - own]["column"]
        for who in range(first, stop):
            now, before = at(house["kept"], column + who), at(house["kept_before"], column + who)
            if is_after and (now > before or (now < before and who != me)):
                log_help(house, me)
            house["kept_before"][np.uint64(column + who)] = now
