"""A Witcher fight, die by die in plain Python, written from the rules. It shares nothing with the package."""

from witcher.naive_blows import Melee
from witcher.naive_dice import OwnDice, draw_one, order_of_turns
from witcher.naive_sheets import CHARACTERS, Fighter, look_up

RULINGS = {
    "fumble_counts_one": False,
    "extra_action_penalty": True,
    "npc_strikes": True,
    "rear_defense_penalty": True,
    "turn_to_face": False,
    "critical_bonus": "added_last",
    "rear_blows": "all",
    "layer_wear": "each_layer",
    "repeated_wound": "ignored",
    "ablation": True,
    "critical_wounds": True,
    "stun_saves": True,
    "fumble_effects": True,
    "wound_threshold": True,
}


class Fight(Melee):
    def over(self):
        return len({one.side for one in self.fighters if not one.down}) < 2

    def choose_target(self, who, among=None):
        enemies = among or self.enemies(who)
        match who.tactics["target"]:
            case "first":
                return enemies[0]
            case "weakest":
                return min(enemies, key=lambda one: one.hp)
            case "strongest":
                return max(enemies, key=lambda one: one.hp)
        return draw_one(self.dice, enemies)

    def choose_strike(self, who, target):
        tactics = who.tactics
        if who.in_hand().rate_of_fire:
            return "single" if tactics["strike"] == "single" else "fast"
        if who.in_hand().skill == "crossbow" or (who.sheet.get("npc") and not self.rulings["npc_strikes"]):
            return "single"
        if tactics["strike"] != "by_armor":
            return tactics["strike"]
        armor = target.armor("torso" if tactics["aim"] == "none" else tactics["aim"])
        return "strong" if tactics["strong_from"] <= armor <= tactics["strong_up_to"] else "fast"

    def back_is_open(self, who, target):
        if self.rulings["turn_to_face"] and not self.allies(who) and not self.allies(target):
            return False
        back = "open" if target.left_cover else target.sheet.get("back", "open")
        return back == "open" or (back == "ally" and (target.narrow_sight or not self.allies(target)))

    def can_go_on(self, who):
        return not (who.down or who.stunned or self.over())

    def short_by(self, who, weapon, target):
        if weapon.ranged and not weapon.range:
            return 0
        return max(0, self.gap(who, target) - (2 * weapon.range if weapon.ranged else 0))

    def later_target(self, who, target, feinted):
        """A feint that works opens up only its own target."""
        if who.tactics["second_target"] == "another" and not feinted:
            weapon = who.for_a_later_blow()
            near = [one for one in self.enemies(who) if not self.short_by(who, weapon, one)]
            if others := [one for one in near if one is not target]:
                return self.choose_target(who, others)
        return self.choose_target(who) if target.down else target

    def strike(self, who, target, bonus, penalty, last):
        strike, weapon = self.choose_strike(who, target), who.in_hand()
        modifier, feinted = bonus + penalty, False
        blows = weapon.rate_of_fire or (1 if weapon.skill == "archery" else 2)
        if strike != "fast" or blows == 1:
            self.blow(who, target, modifier, strong=strike == "strong", last=last)
            return
        if who.tactics["feint"]:
            deceit, _ = self.check(who.base("deceit") + penalty)
            awareness, _ = self.check(target.base("awareness"))
            feinted = deceit > awareness
        else:
            self.blow(who, target, modifier)
        for number in range(2, blows + 1):
            if not self.can_go_on(who):
                return
            target = self.later_target(who, target, feinted)
            if self.short_by(who, who.for_a_later_blow(), target):
                return
            self.blow(who, target, modifier + 3 * feinted, later=True, last=last and number == blows)
            feinted = False

    def pays_for_extra_action(self, who):
        tactics = who.tactics
        if not tactics["extra_action"] or who.sta - 3 < max(1, tactics["stamina_reserve"]):
            return False
        who.sta -= 3
        return True

    def act(self, who, may_move, bonus):
        who.flanking, has_struck = None, False
        for extra in (False, True):
            if extra and not (self.can_go_on(who) and self.pays_for_extra_action(who)):
                return
            if who.disarmed and who.weapon_works():
                who.disarmed = False
                continue
            target = self.choose_target(who)
            if metres := self.short_by(who, who.in_hand(), target):
                if not may_move:
                    return
                who.advanced += min(metres, who.speed() * (1 if extra else 3))
                if metres > who.speed():
                    return
                may_move = False
            elif may_move and not has_struck and who.tactics["flank"] and self.back_is_open(who, target):
                who.flanking, who.left_cover, may_move = target, True, False
            if who.in_hand().ranged and not extra and who.aimed < who.tactics["aim_turns"]:
                who.aimed += 1
                return
            has_struck = True
            penalty = -3 if extra and self.rulings["extra_action_penalty"] else 0
            self.strike(who, target, bonus, penalty, self.is_last_action(who, extra))

    def is_last_action(self, who, extra):
        return False

    def wants_to_dodge(self, who):
        match who.tactics["actively_dodge"]:
            case "when_wounded":
                return who.wounded()
            case "when_outnumbered":
                return self.besetting(who) > 1
        return who.tactics["actively_dodge"] == "always"

    def suffer_wounds(self, who):
        states = {"bleed": 2, "poison": 3, "suffocation": 3, "acid": 4}
        ongoing = sum(damage for state, damage in states.items() if who.suffers(state))
        if ongoing:
            self.hurt(who, ongoing)
        if who.down or not self.rulings["stun_saves"]:
            return
        for every in (5, "d6"):
            if every in who.effects("save_every"):
                self.count_down_to_save(who, every)

    def count_down_to_save(self, who, every):
        if not who.turns_to_save.get(every):
            who.turns_to_save[every] = self.dice.face(6) if every == "d6" else every
        who.turns_to_save[every] -= 1
        if who.turns_to_save[every] == 0:
            self.stun_save(who)

    def standing_turn(self, who, bonus):
        who.dodging = who.left_cover = False
        who.hp = min(who.full_hp, who.hp + who.sheet.get("regeneration", 0))
        self.suffer_wounds(who)
        if who.down:
            return
        if who.stunned:
            who.stunned = False
            self.stun_save(who)
            return
        if who.sta < min(who.tactics["recover_below"], who.most_sta()):
            who.sta = min(who.most_sta(), who.sta + max(1, who.after_wounds("rec", who.rec)))
        elif self.wants_to_dodge(who):
            who.dodging = True
        else:
            may_move, who.prone = not who.prone, False
            self.act(who, may_move, bonus)

    def play_round(self, order, bonus=0):
        for one in self.fighters:
            one.defenses = 0
        for who in order:
            self.acting = who
            if not who.down:
                self.standing_turn(who, bonus)
            elif who.hp <= 0 and not who.dead:
                self.death_save(who)
            who.turns += 1
            if self.over():
                return

    def ambushers(self, side):
        stealth = {one: self.check(one.base("stealth"))[0] for one in self.fighters if one.side == side}
        keenest = max(self.check(one.base("awareness"))[0] for one in self.fighters if one.side != side)
        return [one for one in stealth if stealth[one] > keenest]

    def play(self, ambush, max_rounds):
        """The number of rounds begun."""
        rounds = 0
        if ambush and (unseen := self.ambushers(ambush)):
            self.play_round(unseen, bonus=5)
            rounds += 1
        if rounds == max_rounds or self.over():
            return rounds
        order = order_of_turns(self.dice, self.fighters, lambda one: self.dice.face(10) + one.stat("ref"))
        while rounds < max_rounds and not self.over():
            self.play_round(order)
            rounds += 1
        return rounds


class OneTurn(Fight):
    """It asks only what becomes of the target by the end of the chain, so some rolls are left out."""

    def is_last_action(self, who, extra):
        return extra or not who.tactics["extra_action"]

    def start_dying(self, who):
        who.down = True


def play_attack(attack, rulings, dice):
    """The metrics of one trial, for a scenario's `attack` block."""
    rulings = {**RULINGS, **rulings}
    keys = ("strike", "aim", "feint", "extra_action", "weapon", "second_weapon", "second_aim")
    choices = {key: attack[key] for key in keys if key in attack}
    offence = {"tactics": {**choices, "flank": attack.get("behind")}, "modifier": attack.get("modifier", 0)}
    defence = {"tactics": {"defense": attack.get("defense", "dodge")}}
    attacker = Fighter("attacker", "attacker", look_up(attack["attacker"], CHARACTERS) | offence, rulings)
    target = Fighter("target", "target", look_up(attack["target"], CHARACTERS) | defence, rulings)
    full_hp, turn = target.hp, OneTurn([attacker, target], rulings, dice, attack.get("distance", 0))
    turn.acting = attacker
    turn.act(attacker, may_move=True, bonus=5 if attack.get("ambush") else 0)
    chances = {state for one in (attacker.weapon, attacker.second) if one for state in one.chances}
    states = {"bleed": "bleeding", "poison": "poisoned"}
    return {
        **{states[state]: target.suffers(state) and not target.down for state in chances},
        "hit": attacker.has_hit,
        "critical": attacker.has_hit_critically,
        "damage": target.damage_taken,
        "effective_damage": min(target.damage_taken, full_hp),
        "down": target.down,
        "stunned": target.stunned and not target.down,
    }


def play_fight(fight, rulings, dice):
    """The metrics of one trial, for a scenario's `fight` block."""
    fighters, rulings = [], {**RULINGS, **rulings}
    for side, combatants in fight["sides"].items():
        for name, entry in combatants.items():
            sheet = look_up(entry, CHARACTERS)
            fighters += [Fighter(name, side, sheet, rulings) for _ in range(sheet.get("count", 1))]
    battle = Fight(fighters, rulings, dice, fight.get("distance", 0))
    rounds = battle.play(fight.get("ambush"), fight.get("max_rounds", 100))

    standing = {one.side for one in fighters if not one.down}
    outcome = {"rounds": rounds, "draw": int(len(standing) != 1), "timeout": int(len(standing) == 2)}
    for side, combatants in fight["sides"].items():
        members = [one for one in fighters if one.side == side]
        outcome[f"{side}.win"] = int(standing == {side})
        outcome[f"{side}.any_down"] = int(any(one.down for one in members))
        outcome[f"{side}.damage_taken"] = sum(one.damage_taken for one in members)
        for name in combatants:
            named = [one for one in members if one.name == name]
            outcome[f"{name}.down"] = sum(one.down for one in named) / max(1, len(named))
            outcome[f"{name}.dead"] = sum(one.dead for one in named) / max(1, len(named))
    return outcome


def play_many(fight, rulings, trials, seed):
    """Each trial's metrics, with dice of its own."""
    dice = OwnDice(seed)
    return [play_fight(fight, rulings, dice) for _ in range(trials)]
