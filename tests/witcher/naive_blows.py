"""One blow of the naive fight, and all that follows from it."""

from types import SimpleNamespace

from witcher.naive_dice import draw_one
from witcher.naive_formulas import FORMULAS
from witcher.naive_sheets import WOUNDS, listed

AIM = {"none": 0, "head": -6, "torso": -1, "arm": -3, "leg": -2}
HUMAN = ["head"] + ["torso"] * 3 + ["arm"] * 2 + ["leg"] * 4
MONSTER = ["head"] + ["torso"] * 4 + ["arm"] * 4 + ["leg"]
CRITICALS = [(15, "deadly", 10), (13, "difficult", 8), (10, "complex", 5), (7, "simple", 3)]
ROWS = [
    (12, "greater head"),
    (11, "lesser head"),
    (9, "greater torso"),
    (6, "lesser torso"),
    (4, "arm"),
    (2, "leg"),
]


class Melee:
    def __init__(self, fighters, rulings, dice, distance=0):
        self.fighters, self.rulings, self.dice, self.distance = fighters, rulings, dice, distance
        self.acting, self.round = None, 0

    def share(self, name, test):
        named = [one for one in self.fighters if name in (one.name, one.side)]
        return sum(map(test, named)) / max(1, len(named))

    def work_out(self, formula, me, target=None):
        enemies = self.enemies(me)
        view = SimpleNamespace(round=self.round, allies=1 + len(self.allies(me)), enemies=len(enemies), me=me)
        view.target = target or next(iter(enemies), None)
        view.down = lambda name: self.share(name, lambda one: one.down)
        return FORMULAS[formula](view)

    def decide(self, who, tactic, target=None):
        choice = who.tactics[tactic]
        return self.work_out(choice, who, target) if choice in FORMULAS else choice

    def check(self, base):
        """The total, and what a fumble took off it."""
        rolled = self.dice.check()
        if rolled > 0:
            return max(0, base + rolled), 0
        return max(0, base + rolled + self.rulings["fumble_counts_one"]), -rolled

    def allies(self, who):
        return [one for one in self.fighters if one.side == who.side and one is not who and one.standing]

    def enemies(self, who):
        return [one for one in self.fighters if one.side != who.side and one.standing]

    def gap(self, one, other):
        return max(0, self.distance - one.advanced - other.advanced)

    def range_modifier(self, weapon, metres):
        if not weapon.range or metres <= weapon.range / 4:
            return 0
        return -2 if metres <= weapon.range / 2 else -4 if metres <= weapon.range else -6

    def besetting(self, who):
        return sum(one.engaging is who and one.standing and not one.stunned for one in self.fighters)

    def stagger(self, who):
        who.staggered_through = who.turns + (who is self.acting)

    def stun_save(self, who, modifier=0):
        if not self.rulings["stun_saves"] or who.down:
            return
        if self.dice.face(10) >= who.after_wounds("stun", who.stun) + modifier:
            who.stunned, who.dodging = True, False

    def death_save(self, who):
        if self.dice.face(10) >= who.stun - who.death_saves:
            who.dead = who.down = True
        who.death_saves += 1

    def hurt(self, who, damage, lethal=True):
        who.damage_taken += damage
        if not lethal:
            who.sta -= damage
            who.down = who.down or who.sta <= 0
            return
        who.hp -= damage
        if who.hp <= 0:
            self.start_dying(who)

    def start_dying(self, who):
        who.down = True
        self.death_save(who)

    def past_armor(self, who, location, damage, halved=False, ablating=False):
        damage = max(0, damage - (who.armor(location) // 2 if halved else who.armor(location)))
        if damage and any(who.layers[location]) and self.rulings["ablation"]:
            lost = 1 + (self.dice.face(6) // 2 if ablating else 0)
            who.layers[location] = [max(0, rating - lost) for rating in who.layers[location]]
        return damage

    def by_location(self, who, location, damage):
        if location == "head":
            return damage * (4 if who.effects("cracked_skull") else 3)
        return damage if location == "torso" else damage // 2

    def any_location(self, who):
        return (MONSTER if who.monster else HUMAN)[self.dice.face(10) - 1]

    def roll_damage(self, weapon, target):
        dice, flat = weapon.damage
        if weapon.silver and target.monster:
            dice, flat = dice + weapon.silver[0], flat + weapon.silver[1]
        return (self.dice.total(dice) if dice else 0) + flat + weapon.bonus

    def land(self, attacker, weapon, target, location, strong=False, bonus=0):
        target.stunned = False
        damage = self.roll_damage(weapon, target)
        if weapon.body_bonus and not weapon.ranged:
            damage += attacker.damage_bonus()
        if strong:
            damage *= 2
        damage -= target.sheet.get("cover", 0)
        damage = self.past_armor(target, location, damage, weapon.halves_armor, weapon.ablating)
        if self.rulings["critical_bonus"] == "multiplied":
            damage, bonus = damage + bonus, 0
        damage = self.by_location(target, location, damage)
        if target.resists(weapon, location):
            damage //= 2
        if weapon.types & set(listed(target.sheet.get("susceptible"))):
            damage *= 2
        self.hurt(target, damage + bonus, weapon.lethal)
        for state, percent in weapon.chances.items():
            if damage + bonus and not target.down and not target.suffers(state):
                target.afflictions |= {state} if self.dice.happens(percent) else set()

    def save_after(self, weapon, target, location, critical=False):
        if weapon.stun is not None and location in ("head", "torso"):
            self.stun_save(target, weapon.stun)
        elif critical:
            self.stun_save(target)

    def plain_hit(self, attacker, weapon, target, aim="none", strong=False):
        location = self.any_location(target) if aim == "none" else aim
        self.land(attacker, weapon, target, location, strong)
        self.save_after(weapon, target, location)

    def critical_row(self, weapon, aim):
        if aim == "none":
            total = self.dice.total([6, 6]) + 2 * weapon.balanced
            return next(row for least, row in ROWS if total >= least)
        if aim in ("head", "torso"):
            return f"lesser {aim}" if self.dice.face(6) + weapon.balanced <= 4 else f"greater {aim}"
        return aim

    def wound(self, who, level, row):
        wound = WOUNDS[level][row]
        if row == "arm" and self.dice.face(2) == 2:
            row = "other arm"
        if self.rulings["repeated_wound"] == "rolled_again" and (level, row) in who.wounds:
            row = {"arm": "other arm", "other arm": "arm", "leg": "other leg"}.get(row, row)
        if row == "other arm":
            wound = {"bleed": 2} if "bleed" in wound else {}
        if who.dead or (level, row) in who.wounds:
            return
        who.wounds[level, row] = wound
        who.sta = min(who.sta, who.most_sta())
        if "death" in wound:
            who.dead = who.down = True
        if "death_save" in wound:
            self.death_save(who)

    def hit(self, attacker, weapon, target, aim, margin, strong):
        attacker.has_hit = True
        for least, level, bonus in CRITICALS:
            if margin >= least:
                attacker.has_hit_critically = True
                row = self.critical_row(weapon, aim)
                repeated = (level, row) in target.wounds and row not in ("arm", "leg")
                if repeated and self.rulings["repeated_wound"] == "rolled_again":
                    row = self.critical_row(weapon, aim)
                self.land(attacker, weapon, target, row.split()[-1], strong, bonus)
                if self.rulings["critical_wounds"]:
                    self.wound(target, level, row)
                self.save_after(weapon, target, row.split()[-1], critical=True)
                return
        self.plain_hit(attacker, weapon, target, aim, strong)

    def choose_defense(self, who, attacker, against):
        """The defence, with "shield" for a block with one. It is paid for here."""
        defense = self.decide(who, "defense", attacker)
        armed = who.in_hand() is who.weapon and not who.weapon.ranged
        arrow = against.ranged and not against.thrown
        if defense == "block" and who.shield > 0:
            defense = "shield"
        elif defense in ("block", "parry") and (arrow or not armed):
            defense = "dodge" if self.rulings["unguarded"] == "dodges" else "none"
        if who.stunned or defense == "none":
            return "none"
        if not who.dodging:
            if who.defenses and who.sta <= 1:
                return "none"
            who.sta -= who.defenses > 0
        who.defenses += 1
        return defense

    def defend(self, who, defense, against, behind):
        if defense == "none":
            return 10, 0
        if defense in ("dodge", "reposition"):
            base = who.base("dodge" if defense == "dodge" else "athletics")
        else:
            base = who.base("block") + who.arm_penalty() - (5 if against.thrown else 3) * (defense == "parry")
        base += who.footing() - max(0, self.besetting(who) - 1)
        return self.check(base - 3 * (behind and self.rulings["rear_defense_penalty"]))

    def blow(self, attacker, target, modifier, strong=False, later=False, last=False):
        """A fumble of the `last` blow in a trial is not played out, as nothing could come of it."""
        weapon = attacker.for_a_later_blow() if later else attacker.in_hand()
        aim = self.decide(attacker, "aim", target)
        if later and attacker.tactics["second_aim"] != "same":
            aim = attacker.tactics["second_aim"]
        behind = attacker.flanking is target
        if behind and self.rulings["rear_blows"] == "first":
            attacker.flanking = None
        if weapon.ranged:
            modifier += attacker.aimed + self.range_modifier(weapon, self.gap(attacker, target))
            attacker.aimed = 0
        attacker.engaging = None if weapon.ranged else target
        modifier += attacker.sheet.get("modifier", 0) + weapon.accuracy + AIM[aim]
        modifier += attacker.arm_penalty() + attacker.footing() + 3 * behind - 3 * strong
        modifier -= 2 * (target.dodging and not weapon.ranged)
        attack, attack_fumble = self.check(attacker.base(weapon.skill, weapon) + modifier)
        defense = self.choose_defense(target, attacker, weapon)
        total, defense_fumble = self.defend(target, defense, weapon, behind)
        held = target.in_hand()  # the blow may take the arm that holds it

        if attack > total:
            self.hit(attacker, weapon, target, aim, attack - total, strong)
        elif defense == "parry":
            self.stagger(attacker)
        elif defense in ("block", "shield"):
            self.wear(target, defense, 1)

        if not self.rulings["fumble_effects"]:
            return
        if attack_fumble > 5 and not last:
            self.fumble_attack(attacker, weapon, attack_fumble)
        if defense_fumble > 5 and not target.down:
            if defense == "shield" or (defense in ("block", "parry") and not target.weapon.unarmed):
                self.fumble_block(target, held, defense, defense_fumble)
            else:
                self.fumble_unarmed(target, defense_fumble)

    def wear(self, who, defense, amount):
        if defense == "shield":
            who.shield -= amount
        elif not who.weapon.unarmed:
            who.weapon.reliability -= amount

    def fumble_attack(self, who, weapon, amount):
        if weapon.unarmed:
            self.fumble_unarmed(who, amount)
        elif amount >= 10:
            if allies := self.allies(who):
                self.plain_hit(who, weapon, draw_one(self.dice, allies))
        elif weapon.ranged:
            if amount >= 8:
                self.lose(who, weapon)
        elif amount == 6:
            self.stagger(who)
        elif amount == 7:
            self.lose(who, weapon)
        elif amount == 8:
            weapon.reliability -= self.dice.face(10)
        else:
            self.plain_hit(who, weapon, who)

    def lose(self, who, weapon):
        if weapon is who.second:  # nobody spends an action on getting that one back
            weapon.reliability = 0
        else:
            who.disarmed = True

    def fumble_block(self, who, held, defense, amount):
        if amount == 6:
            self.wear(who, defense, self.dice.face(6))
        elif amount == 7:
            who.disarmed = not who.weapon.unarmed
        elif amount == 8:
            who.prone = True
            self.stun_save(who)
        elif amount == 9:
            self.wear(who, defense, self.dice.total([6, 6]))
        else:
            self.plain_hit(who, held, who)

    def fumble_unarmed(self, who, amount):
        if amount == 6:
            self.stagger(who)
            return
        who.prone = True
        if amount >= 9:
            damage = self.dice.face(6)
            if self.rulings["fall_hits_head"]:
                damage = self.by_location(who, "head", self.past_armor(who, "head", damage))
            self.hurt(who, damage, lethal=amount >= 10)
        if amount >= 8:
            self.stun_save(who)
