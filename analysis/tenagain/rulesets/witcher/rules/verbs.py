"""What a script's verbs do. Source: ours."""

from tenagain.dice.rule import Dice, note, rare_rule
from tenagain.engine.fight.field import index_of, stand_again
from tenagain.engine.house.keeping import takes_the_move
from tenagain.engine.house.records import Verbs
from tenagain.rulesets.witcher.records import Battle, Fighter
from tenagain.rulesets.witcher.rules.blows import blow
from tenagain.rulesets.witcher.rules.choices import hp_left
from tenagain.rulesets.witcher.rules.conditions import recount
from tenagain.rulesets.witcher.rules.ground import closes_in, is_in_reach
from tenagain.rulesets.witcher.rules.states import heal, hurt
from tenagain.rulesets.witcher.rules.stats import weapon_in_hand


@rare_rule
def attack(dice: Dice, battle: Battle, attacker: Fighter, target: Fighter, modifier: int) -> None:
    """It is one single blow."""
    house, in_reach = (
        battle["rules"]["house"],
        is_in_reach(battle, attacker, weapon_in_hand(attacker), target),
    )
    if attacker["state"]["stunned"]:
        note(dice, "  {} is stunned, and cannot attack.", attacker)
    elif not (in_reach or takes_the_move(house, index_of(attacker))):
        note(dice, "  {} is out of the reach of {}.", target, attacker)
    elif in_reach or closes_in(dice, battle, attacker, target, True):
        blow(dice, battle, attacker, target, False, False, modifier, False)
    else:
        house["turn"]["is_ended"] = True


@rare_rule
def wound(dice: Dice, battle: Battle, fighter: Fighter, points: int) -> None:
    if not fighter["state"]["dead"]:
        hurt(dice, battle, fighter, points, True)


@rare_rule
def mend(dice: Dice, battle: Battle, fighter: Fighter, points: int) -> None:
    """The dying stand again above 0 HP. One who is knocked out needs STA too, and the dead stay dead."""
    state = fighter["state"]
    if state["dead"]:
        note(dice, "  {} is dead, and cannot be healed.", fighter)
        return
    note(dice, "  {} is healed by {}.", fighter, points)
    was_dying = state["dying"]
    heal(dice, fighter, points)
    if state["hp"] > 0:
        state["dying"], state["death_saves"] = False, 0
    if state["down"] and state["hp"] > 0 and (state["sta"] > 0 or was_dying):
        stand_again(dice, battle, fighter)
        recount(battle, fighter)


VERBS = Verbs(attack, wound, mend, health=hp_left)
