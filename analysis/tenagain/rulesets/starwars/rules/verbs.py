"""What a script's verbs do in a fight. Source: ours."""

from tenagain.dice.rule import Dice, note, rare_rule
from tenagain.engine.fight.field import index_of, stand_again
from tenagain.engine.house.keeping import takes_the_move
from tenagain.engine.house.records import Verbs
from tenagain.rulesets.starwars.records import Battle, Combatant, Scale
from tenagain.rulesets.starwars.rules.casualties import fall_if_beaten
from tenagain.rulesets.starwars.rules.exchanges import attack_one
from tenagain.rulesets.starwars.rules.grenades import launch
from tenagain.rulesets.starwars.rules.ground import closes_in, gap
from tenagain.rulesets.starwars.rules.hands import use_weapon, weapon_in_hand
from tenagain.rulesets.starwars.rules.wounds import boxes_left, heal, wound
from tenagain.rulesets.starwars.tactics import Fire


@rare_rule
def attack(dice: Dice, battle: Battle, attacker: Combatant, target: Combatant, modifier: int) -> None:
    """It is one single shot or blow."""
    weapon, house = weapon_in_hand(attacker), battle["rules"]["house"]
    moves = gap(battle, attacker, target) > weapon["reach"] and takes_the_move(house, index_of(attacker))
    if moves and not closes_in(dice, battle, attacker, weapon, target):
        house["turn"]["is_ended"] = True
    elif gap(battle, attacker, target) > weapon["reach"]:
        note(dice, "  {} is out of the reach of {}.", target, attacker)
    elif attacker["state"]["recharge"] > 0:
        note(dice, "  {} waits for {} to recharge.", attacker, weapon)
    elif weapon["primes"] and not attacker["state"]["primed"]:
        note(dice, "  {} primes {}.", attacker, weapon)
        attacker["state"]["primed"] = True
    elif weapon["launches"]:
        launch(dice, battle, attacker, weapon, target, use_weapon(dice, attacker, weapon) + modifier)
    else:
        extra = use_weapon(dice, attacker, weapon) + modifier
        attack_one(dice, battle, attacker, weapon, target, Fire.SINGLE, extra)


@rare_rule
def hurt(dice: Dice, battle: Battle, fighter: Combatant, points: int) -> None:
    """The points are lethal, and no scale changes them."""
    wound(dice, fighter, points, 0)
    fall_if_beaten(dice, battle, fighter)


@rare_rule
def mend(dice: Dice, battle: Battle, fighter: Combatant, boxes: int) -> None:
    """A destroyed Group or Unit stays destroyed."""
    if not fighter["state"]["down"]:
        heal(dice, fighter, boxes)
    elif fighter["scale"] == Scale.INDIVIDUAL:
        heal(dice, fighter, boxes)
        stand_again(dice, battle, fighter)
    else:
        note(dice, "  {} is destroyed, and cannot be healed.", fighter)


VERBS = Verbs(attack, hurt, mend, health=boxes_left)
