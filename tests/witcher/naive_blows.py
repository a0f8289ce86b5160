"""One blow of the naive fight, and all that follows from it."""

from witcher.naive_dice import draw_one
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
    def __init__(self, fighters, rulings, dice):
        self.fighters, self.rulings, self.dice = fighters, rulings, dice
        self.acting = None

    def check(self, base):
        """The total, and what a fumble took off it."""
        rolled = self.dice.check()
        if rolled > 0:
            return max(0, base + rolled), 0
        return max(0, base + rolled + self.rulings["fumble_counts_one"]), -rolled

    def allies(self, who):
        return [one for one in self.fighters if one.side == who.side and one is not who and not one.down]

    def enemies(self, who):
        return [one for one in self.fighters if one.side != who.side and not one.down]

    def besetting(self, who):
        return sum(one.engaging is who and not one.down and not one.stunned for one in self.fighters)

    def stagger(self, who):
        who.staggered_through = who.turns + (who is self.acting)

    def stun_save(self, who):
        if not self.rulings["stun_saves"] or who.down:
            return
        if self.dice.face(10) >= who.after_wounds("stun", who.stun):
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

    def past_armor(self, who, location, damage, halved=False):
        damage = max(0, damage - (who.armor[location] // 2 if halved else who.armor[location]))
        if damage and who.armor[location] and self.rulings["ablation"]:
            who.armor[location] -= 1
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
        if not weapon.ranged:
            damage += attacker.damage_bonus()
        if strong:
            damage *= 2
        damage = self.past_armor(target, location, damage - target.sheet.get("cover", 0), weapon.halves_armor)
        if self.rulings["critical_bonus"] == "multiplied":
            damage, bonus = damage + bonus, 0
        damage = self.by_location(target, location, damage)
        if target.resists(weapon, location):
            damage //= 2
        if weapon.types & set(listed(target.sheet.get("susceptible"))):
            damage *= 2
        self.hurt(target, damage + bonus, weapon.lethal)

    def critical_row(self, aim):
        if aim == "none":
            total = self.dice.total([6, 6])
            return next(row for least, row in ROWS if total >= least)
        if aim in ("head", "torso"):
            return f"lesser {aim}" if self.dice.face(6) <= 4 else f"greater {aim}"
        return aim

    def wound(self, who, level, row):
        wound = WOUNDS[level][row]
        if row == "arm" and self.dice.face(2) == 2:
            row, wound = "other arm", {"bleed": 2} if "bleed" in wound else {}
        if who.dead or (level, row) in who.wounds:
            return
        who.wounds[level, row] = wound
        who.sta = min(who.sta, who.most_sta())
        if "death" in wound:
            who.dead = who.down = True
        if "death_save" in wound:
            self.death_save(who)

    def hit(self, attacker, weapon, target, margin, strong):
        aim = attacker.tactics["aim"]
        attacker.has_hit = True
        for least, level, bonus in CRITICALS:
            if margin >= least:
                attacker.has_hit_critically = True
                row = self.critical_row(aim)
                self.land(attacker, weapon, target, row.split()[-1], strong, bonus)
                if self.rulings["critical_wounds"]:
                    self.wound(target, level, row)
                self.stun_save(target)
                return
        self.land(attacker, weapon, target, self.any_location(target) if aim == "none" else aim, strong)

    def choose_defense(self, who, against):
        """The defence, with "shield" for a block with one. It is paid for here."""
        defense = who.tactics["defense"]
        if who.stunned or defense == "none":
            return "none"
        if not who.dodging:
            if who.defenses and who.sta <= 1:
                return "none"
            who.sta -= who.defenses > 0
        who.defenses += 1
        if defense == "block" and who.shield > 0:
            return "shield"
        armed = who.in_hand() is who.weapon and not who.weapon.ranged
        return "dodge" if defense in ("block", "parry") and (against.ranged or not armed) else defense

    def defend(self, who, defense, behind):
        if defense == "none":
            return 10, 0
        if defense in ("dodge", "reposition"):
            base = who.base("dodge" if defense == "dodge" else "athletics")
        else:
            base = who.base("block") + who.arm_penalty() - 3 * (defense == "parry")
        base += who.footing() - max(0, self.besetting(who) - 1)
        return self.check(base - 3 * (behind and self.rulings["rear_defense_penalty"]))

    def blow(self, attacker, target, modifier, behind, strong=False, last=False):
        """A fumble of the `last` blow in a trial is not played out, as nothing could come of it."""
        weapon = attacker.in_hand()
        attacker.engaging = None if weapon.ranged else target
        modifier += attacker.sheet.get("modifier", 0) + weapon.accuracy + AIM[attacker.tactics["aim"]]
        modifier += attacker.arm_penalty() + attacker.footing() + 3 * behind - 3 * strong
        modifier -= 2 * (target.dodging and not weapon.ranged)
        attack, attack_fumble = self.check(attacker.base(weapon.skill) + modifier)
        defense = self.choose_defense(target, weapon)
        total, defense_fumble = self.defend(target, defense, behind)
        held = target.in_hand()  # the blow may take the arm that holds it

        if attack > total:
            self.hit(attacker, weapon, target, attack - total, strong)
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
                ally = draw_one(self.dice, allies)
                self.land(who, weapon, ally, self.any_location(ally))
        elif weapon.ranged:
            who.disarmed = amount >= 8
        elif amount == 6:
            self.stagger(who)
        elif amount == 7:
            who.disarmed = True
        elif amount == 8:
            weapon.reliability -= self.dice.face(10)
        else:
            self.land(who, weapon, who, self.any_location(who))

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
            self.land(who, held, who, self.any_location(who))

    def fumble_unarmed(self, who, amount):
        if amount == 6:
            self.stagger(who)
            return
        who.prone = True
        if amount >= 9:
            damage = self.past_armor(who, "head", self.dice.face(6))
            self.hurt(who, self.by_location(who, "head", damage), lethal=amount >= 10)
        if amount >= 8:
            self.stun_save(who)
