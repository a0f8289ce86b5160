"""Who is in a Duel with whom: from a Duel attack until one is out, or neither targets the other."""

from tenagain.dice.rule import rule
from tenagain.engine.fight.field import enemies_of
from tenagain.rulesets.starwars.fighting.battle import Battle, Combatant


@rule
def among(foes: int, fighter: Combatant) -> bool:
    while foes:
        if foes & 255 == fighter["seat"]["index"] + 1:
            return True
        foes >>= 8
    return False


@rule
def with_foe(foes: int, fighter: Combatant) -> int:
    return foes << 8 | fighter["seat"]["index"] + 1


@rule
def are_partners(one: Combatant, other: Combatant) -> bool:
    return among(one["progress"]["foes"], other) or among(other["progress"]["foes"], one)


@rule
def list_partners(battle: Battle, target: Combatant, shooter: Combatant) -> int:
    """Puts the target's partners on the shortlist, and counts them. One's own Duel is not shot into."""
    if not battle["duels"] or are_partners(target, shooter):
        return 0
    side, count = enemies_of(battle, target), 0
    for place in range(side["left"]):
        if are_partners(target, battle["fighters"][side["standing"][place]]):
            battle["shortlist"][count] = side["standing"][place]
            count += 1
    return count
