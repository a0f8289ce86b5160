"""Who is in a Duel with whom: from a Duel attack until one is out, or neither targets the other.

Source: ours, for the article's "Útok na účastníky Duelu".
"""

from tenagain.dice.rule import clear, rule
from tenagain.engine.fight.field import enemies_of, fighter_at, index_of
from tenagain.rulesets.starwars.records import Battle, Combatant, Foes, Weapon
from tenagain.rulesets.starwars.rules.hands import is_melee


@rule
def is_among(fighter: Combatant, foes: Foes) -> bool:
    for place in range(foes["count"]):  # noqa: SIM110, as a rule cannot use a generator
        if foes["positions"][place] == index_of(fighter):
            return True
    return False


@rule
def add_foe(foes: Foes, fighter: Combatant) -> None:
    foes["positions"][foes["count"]] = index_of(fighter)
    foes["count"] += 1


@rule
def leave_duels(battle: Battle, fighter: Combatant) -> None:
    if battle["has_duellists"]:
        clear(fighter["state"]["foes"])


@rule
def are_partners(one: Combatant, other: Combatant) -> bool:
    return is_among(other, one["state"]["foes"]) or is_among(one, other["state"]["foes"])


@rule
def is_duelling(battle: Battle, attacker: Combatant, weapon: Weapon, target: Combatant) -> bool:
    """Whether this attack starts a Duel, or keeps one going."""
    if not battle["has_duellists"]:
        return False
    return bool(is_melee(weapon) and target["duellist"]) or are_partners(attacker, target)


@rule
def list_partners(battle: Battle, target: Combatant, shooter: Combatant) -> int:
    """Puts the target's partners on the shortlist, and counts them. One's own Duel is not shot into."""
    if not battle["has_duellists"] or are_partners(target, shooter):
        return 0
    enemies, count = enemies_of(battle, target), 0
    for place in range(enemies["left"]):
        if are_partners(target, fighter_at(battle, enemies["standing"][place])):
            battle["shortlist"][count] = enemies["standing"][place]
            count += 1
    return count
