"""A turn's chain of blows: fast, strong or single, with a feint, a flank and the extra action.

Source: the article, on actions, strikes, the feint and attacks from behind; the book, on bows, crossbows,
the extra action's penalty and who may make strikes.
"""

from tenagain.dice.rule import Dice, ask, note, rare_rule, rule
from tenagain.engine.fight.field import NOBODY, enemies_of, fighter_at, index_of, is_standing
from tenagain.engine.fight.turns import can_act
from tenagain.engine.house.triggers import settle
from tenagain.engine.reads import reading
from tenagain.rulesets.witcher.book import Location
from tenagain.rulesets.witcher.records import Battle, Fighter, Rules, Shoots, Weapon
from tenagain.rulesets.witcher.rules.armor import stopping_power
from tenagain.rulesets.witcher.rules.blows import blow, weapon_for
from tenagain.rulesets.witcher.rules.checks import check
from tenagain.rulesets.witcher.rules.choices import choose_enemy, choose_target, decide, decide_ahead
from tenagain.rulesets.witcher.rules.facing import circle_behind
from tenagain.rulesets.witcher.rules.ground import closes_in, is_in_reach, list_those_in_reach
from tenagain.rulesets.witcher.rules.house import CALLBACKS
from tenagain.rulesets.witcher.rules.stats import awareness_base, weapon_in_hand
from tenagain.rulesets.witcher.rules.verbs import VERBS
from tenagain.rulesets.witcher.tactics import Aim, SecondTarget, Strike, Tactic


@rule
def can_fight_on(battle: Battle, fighter: Fighter) -> bool:
    return (
        can_act(battle, fighter)
        and not fighter["state"]["stunned"]
        and enemies_of(battle, fighter)["left"] > 0
    )


@rule
def take_actions(dice: Dice, battle: Battle, fighter: Fighter, may_move: bool, ambush: bool) -> None:
    """The action, and the extra one if it is wanted and can be paid for. There is one move a turn."""
    state, penalty, may_flank = fighter["state"], 0, may_move
    actions = 2 if decide_ahead(dice, battle, fighter, Tactic.EXTRA_ACTION) else 1
    for action in range(actions):
        if action == 1:
            if not pays_for_extra_action(dice, battle, fighter):
                return
            if reading(battle["rules"]["extra_action_penalty"]):
                penalty = fighter["numbers"]["extra_action_penalty"]
        if state["weapon_lost"] and not state["weapon_unusable"]:
            note(dice, "{0} spends the action on getting {0[weapon]} back in use.", fighter)
            state["weapon_lost"] = False
            continue
        target, weapon = next_target(dice, battle, fighter, NOBODY), weapon_in_hand(fighter)
        if not is_in_reach(battle, fighter, weapon, target):
            if may_move and not decide_ahead(dice, battle, fighter, Tactic.ADVANCE):
                note(dice, "{} has no enemy in reach, and stands its ground.", fighter)
                return
            if not (may_move and closes_in(dice, battle, fighter, target, action == 0)):
                return
            may_move = False
        elif may_flank and decide(dice, battle, fighter, Tactic.FLANK, target):
            may_move = not circle_behind(dice, battle, fighter, target)
        may_flank = False
        if weapon["shoots"] and action == 0 and takes_aim(dice, battle, fighter, target):
            return
        bonus = weapon["numbers"]["ambush_bonus"] if ambush else 0
        strike(dice, battle, fighter, target, bonus, penalty, action == actions - 1)


@rule
def takes_aim(dice: Dice, battle: Battle, fighter: Fighter, target: Fighter) -> bool:
    """It takes the whole turn."""
    if fighter["state"]["aimed"] >= decide(dice, battle, fighter, Tactic.AIM_TURNS, target):
        return False
    fighter["state"]["aimed"] += 1
    note(dice, "{} spends the turn aiming.", fighter)
    return True


@rule
def pays_for_extra_action(dice: Dice, battle: Battle, fighter: Fighter) -> bool:
    """Ours: nobody spends their last point of STA."""
    if not can_fight_on(battle, fighter):
        return False
    left = fighter["state"]["sta"] - fighter["numbers"]["extra_action_cost"]
    if left < max(1, decide_ahead(dice, battle, fighter, Tactic.STAMINA_RESERVE)):
        note(dice, "{} has too little STA for the extra action, so it takes none.", fighter)
        return False
    fighter["state"]["sta"] = left
    note(dice, "{} takes the extra action, which leaves {} STA.", fighter, left)
    return True


@rule
def next_target(dice: Dice, battle: Battle, fighter: Fighter, current: int) -> Fighter:
    """Ours: a chain stays on its target until that one is down."""
    chosen = ask(dice, "target", current, battle, fighter)
    stays = chosen != NOBODY and is_standing(fighter_at(battle, chosen))
    target: Fighter = fighter_at(battle, chosen) if stays else choose_enemy(dice, battle, fighter)
    return target


@rare_rule
def another_target(dice: Dice, battle: Battle, fighter: Fighter, current: int) -> int:
    """Returns one of the others in reach, or else the same again."""
    count = list_those_in_reach(battle, fighter, weapon_for(fighter, True), current)
    return choose_target(dice, battle, fighter, count) if count else current


@rule
def makes_only_single_strikes(rules: Rules, fighter: Fighter) -> bool:
    weapon = weapon_in_hand(fighter)
    if weapon["rate_of_fire"]:
        return False
    return weapon["shoots"] == Shoots.CROSSBOW or bool(fighter["npc"] and not reading(rules["npc_strikes"]))


@rule
def strike_of(dice: Dice, battle: Battle, fighter: Fighter, target: Fighter) -> Strike:
    """A weapon with a rate of fire makes no strong strike, and anyone may use its whole rate."""
    if makes_only_single_strikes(battle["rules"], fighter):
        return Strike.SINGLE
    if weapon_in_hand(fighter)["rate_of_fire"]:
        wanted = decide(dice, battle, fighter, Tactic.STRIKE, target)
        if wanted == Strike.STRONG:
            note(dice, "A weapon with a rate of fire makes no strong strike, so it makes the plain one.")
        return Strike.SINGLE if wanted == Strike.SINGLE else Strike.FAST
    kind: Strike = decide(dice, battle, fighter, Tactic.STRIKE, target)
    if kind != Strike.BY_ARMOR:
        return kind
    aim = decide(dice, battle, fighter, Tactic.AIM, target)
    armor = stopping_power(target, Location.TORSO.value if aim == Aim.NONE else int(aim))
    least = decide(dice, battle, fighter, Tactic.STRONG_FROM, target)
    return (
        Strike.STRONG
        if least <= armor <= decide(dice, battle, fighter, Tactic.STRONG_UP_TO, target)
        else Strike.FAST
    )


@rule
def blows_of_a_fast_strike(weapon: Weapon) -> int:
    """A bow shoots once."""
    if weapon["rate_of_fire"]:
        return weapon["rate_of_fire"]
    return 1 if weapon["shoots"] == Shoots.BOW else weapon["numbers"]["fast_blows"]


@rule
def strike(
    dice: Dice, battle: Battle, fighter: Fighter, target: Fighter, bonus: int, penalty: int, last_action: bool
) -> None:
    kind, opening = strike_of(dice, battle, fighter, target), 0
    blows = blows_of_a_fast_strike(weapon_in_hand(fighter)) if kind == Strike.FAST else 1
    note(dice, "{0} makes a {1.word} strike.", fighter, kind)
    for number in range(blows):
        if number > 0:
            if not can_fight_on(battle, fighter):
                return
            current = index_of(target)
            if (
                decide(dice, battle, fighter, Tactic.SECOND_TARGET, target) == SecondTarget.ANOTHER
                and opening == 0
            ):
                current = another_target(dice, battle, fighter, current)
            target = next_target(dice, battle, fighter, current)
            if not is_in_reach(battle, fighter, weapon_for(fighter, True), target):
                note(dice, "{} is out of reach, so the rest of the strike is lost.", target)
                return
        last_blow = number == blows - 1
        if number == 0 and not last_blow and decide(dice, battle, fighter, Tactic.FEINT, target):
            opening = feint(dice, battle, fighter, target, penalty)
        else:
            modifier = bonus + opening - penalty
            blow(
                dice,
                battle,
                fighter,
                target,
                kind == Strike.STRONG,
                number > 0,
                modifier,
                last_action and last_blow,
            )
            settle(dice, battle, CALLBACKS, VERBS)
            opening = 0


@rare_rule
def feint(dice: Dice, battle: Battle, fighter: Fighter, target: Fighter, penalty: int) -> int:
    """Deceit against awareness, in place of the first blow. Ours: the extra action's penalty applies."""
    note(dice, "{} feints: deceit against the awareness of {}.", fighter, target)
    base = fighter["deceit"] + fighter["state"]["injuries"]["actions"] - penalty
    deceit = check(dice, fighter["check_table"], base, battle["rules"])
    if deceit <= check(dice, target["check_table"], awareness_base(target), battle["rules"]):
        note(dice, "  The feint fails.")
        return 0
    bonus = weapon_in_hand(fighter)["numbers"]["feint_bonus"]
    note(dice, "  The feint works: +{} on the second blow.", bonus)
    return bonus
