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
    "ambush_round": "those_unseen",
    "unguarded": "dodges",
    "fall_hits_head": True,
    "ablation": True,
    "critical_wounds": True,
    "stun_saves": True,
    "fumble_effects": True,
    "wound_threshold": True,
}


class Fight(Melee):
    goals_met = frozenset()

    def sides_left(self):
        return {one.side for one in self.fighters if not (one.down or one.fled)}

    def over(self):
        return len(self.sides_left()) < 2 or bool(self.goals_met)

    def winner(self):
        sides = self.goals_met or self.sides_left()
        return next(iter(sides)) if len(sides) == 1 else None

    def choose_target(self, who, among=None):
        if not (among or who.tactics["advance"]):
            among = [one for one in self.enemies(who) if not self.short_by(who, who.in_hand(), one)]
        enemies = among or self.enemies(who)
        match self.decide(who, "target"):
            case "first":
                return enemies[0]
            case "weakest":
                return min(enemies, key=lambda one: one.hp)
            case "strongest":
                return max(enemies, key=lambda one: one.hp)
        return draw_one(self.dice, enemies)

    def choose_strike(self, who, target):
        tactics = who.tactics | {"strike": self.decide(who, "strike", target)}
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
        return not (who.down or who.stunned) and bool(self.enemies(who))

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
        if who.sta - 3 < max(1, who.tactics["stamina_reserve"]):
            return False
        who.sta -= 3
        return True

    def act(self, who, may_move, bonus):
        who.flanking, has_struck = None, False
        for extra in (False, True) if self.decide(who, "extra_action") else (False,):
            if extra and not (self.can_go_on(who) and self.pays_for_extra_action(who)):
                return
            if who.disarmed and who.weapon_works():
                who.disarmed = False
                continue
            target = self.choose_target(who)
            if metres := self.short_by(who, who.in_hand(), target):
                if not (may_move and who.tactics["advance"]):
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
            if self.enemies(who):
                self.act(who, may_move, bonus)

    def play_round(self, order, goals, bonus=0):
        self.round += 1
        for one in self.fighters:
            one.defenses = 0
        for who in order:
            self.acting = who
            if who.standing and "flees" in who.sheet:
                who.fled = self.work_out(who.sheet["flees"], who)
            if who.standing:
                self.standing_turn(who, bonus)
            elif who.hp <= 0 and not who.dead:
                self.death_save(who)
            who.turns += 1
            if self.over():
                return
        hopeful = [one for one in self.fighters if one.standing and one.side in goals]
        self.goals_met = {one.side for one in hopeful if self.work_out(goals[one.side], one)}

    def ambushers(self, side):
        there = [one for one in self.fighters if one.standing]
        stealth = {one: self.check(one.base("stealth"))[0] for one in there if one.side == side}
        keenest = max((self.check(one.base("awareness"))[0] for one in there if one.side != side), default=0)
        unseen = [one for one in stealth if stealth[one] > keenest]
        match self.rulings["ambush_round"]:
            case "all_if_one_is":
                return [*stealth] if unseen else []
            case "all_if_all_are":
                return unseen if unseen == [*stealth] else []
        return unseen

    def roll_initiative(self, who):
        return self.dice.face(10) + who.stat("ref")

    def play(self, keys):
        """Those who are down as it starts take no part."""
        goals, order = keys.get("goal", {}), None
        taking_part = [one for one in self.fighters if not one.down]
        if "ambush" in keys and (unseen := self.ambushers(keys["ambush"])):
            self.play_round(unseen, goals, bonus=5)
        while self.round < keys.get("max_rounds", 100) and not self.over():
            for one in taking_part:
                if one.waiting and one.sheet["arrives"] == self.round + 1:
                    one.waiting, order = False, None
            if order is None:
                there = [one for one in taking_part if not (one.waiting or one.fled or one.dead)]
                order = order_of_turns(self.dice, there, self.roll_initiative)
            self.play_round(order, goals)

    def losses(self, side, names):
        members = [one for one in self.fighters if one.side == side]
        losses = {
            f"{side}.any_down": any(one.down for one in members),
            f"{side}.any_dead": any(map(is_dead_or_dying, members)),
            f"{side}.damage_taken": sum(one.damage_taken for one in members),
        }
        for name in names:
            losses[f"{name}.down"] = self.share(name, lambda one: one.down)
            losses[f"{name}.dead"] = self.share(name, lambda one: one.dead)
            losses[f"{name}.dying"] = self.share(name, is_dead_or_dying)
        return losses


def is_dead_or_dying(who):
    return who.dead or who.hp <= 0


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


def muster(side, combatants, rulings):
    sheets = {name: look_up(entry, CHARACTERS) for name, entry in combatants.items()}
    return [
        Fighter(name, side, one, rulings) for name, one in sheets.items() for _ in range(one.get("count", 1))
    ]


def play_fight(fight, rulings, dice):
    """The metrics of one trial, for a scenario's `fight` block."""
    rulings = {**RULINGS, **rulings}
    fighters = [
        one for side, combatants in fight["sides"].items() for one in muster(side, combatants, rulings)
    ]
    battle = Fight(fighters, rulings, dice, fight.get("distance", 0))
    battle.play(fight)

    outcome = {"rounds": battle.round, "draw": battle.winner() is None, "timeout": not battle.over()}
    for side, combatants in fight["sides"].items():
        outcome |= {f"{side}.win": battle.winner() == side, **battle.losses(side, combatants)}
    for name in {one.name for one in fighters if "flees" in one.sheet}:
        outcome[f"{name}.fled"] = battle.share(name, lambda one: one.fled)
    return outcome | {f"{side}.goal": side in battle.goals_met for side in fight.get("goal", {})}


def play_many(fight, rulings, trials, seed):
    """Each trial's metrics, with dice of its own."""
    dice = OwnDice(seed)
    return [play_fight(fight, rulings, dice) for _ in range(trials)]
