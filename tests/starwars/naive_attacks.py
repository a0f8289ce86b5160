"""The blows, shots and blasts of the naive fight."""

from dataclasses import dataclass
from math import ceil

from starwars.naive_dice import draw_one
from starwars.naive_sheets import BARE_HANDS

SIZES = {"individual": 0, "group": 1, "unit": 2}
AUTOFIRE = {"single": 0, "burst": 1, "full_auto": 2, "wide_burst": -1, "wide_auto": -2}
BURSTS, FULL_AUTO = ("burst", "wide_burst"), ("full_auto", "wide_auto")


@dataclass
class Shot:
    shooter: object
    fire: str
    into_duel: bool = False
    strayed_from: object = None


class Attacks:
    """Expects `dice`, `rulings`, `spacing`, `fighters`, `duels`, `enemies` and `gap`."""

    def extra_dice(self, count, again):
        return self.dice.pool(count, again) if count > 0 else 0

    def roll(self, pool, again=10):
        return self.dice.pool(pool, again) if pool > 0 else self.dice.chance_die()

    def wound(self, target, lethal, bashing):
        target.mark(lethal, bashing)
        at_once = self.rulings.knockout == "at_once" and target.empty_boxes == 0
        if target.lethal == target.health or at_once:
            self.put_out(target)

    def put_out(self, fighter):
        fighter.out = True
        for guest in self.fighters:
            if guest.host is fighter:
                guest.host, guest.advanced = None, fighter.advanced
                if guest.tactics.lend_sheet:
                    guest.willpower, guest.grenades = fighter.willpower, fighter.grenades
                lethal = ceil(fighter.lethal / 3)
                self.wound(guest, lethal, ceil((fighter.lethal + fighter.bashing) / 3) - lethal)

    def harm(self, target, points, kind, scale, fire="single"):
        if points <= 0:
            return
        steps = SIZES[target.scale] - SIZES[scale]
        divisor = max(1, steps + 1 - (fire in FULL_AUTO))
        points, remainder = divmod(points * (2 if steps < 0 else 1), divisor)
        damage = {"lethal": 0, "bashing": 0, kind: points}
        optional = target.scale == "group"
        damage["bashing"] += remainder > 0 and not (optional and self.rulings.odd_damage == "dropped")
        damage["lethal"] += divisor > 1 and fire in BURSTS
        self.wound(target, **damage)

    def armor(self, target, weapon):
        """The dice that it takes, and the successes."""
        rating = target.armor.rating
        if target.armor.primitive and weapon.skill != "brawl":
            return 0, 0
        if weapon.halves_armor:
            left = {"round_down": rating // 2, "round_up": ceil(rating / 2), "pierce_two": max(0, rating - 2)}
            rating = left[self.rulings.armor_halving]
        return (0, rating) if target.armor.removes_successes and not weapon.heavy else (rating, 0)

    def split_armor(self, target, weapon):
        """The dice off the first roll, the dice off the weapon's, and the successes."""
        dice, plating = self.armor(target, weapon)
        return (dice, 0, plating) if self.rulings.duel_armor == "attack_pool" else (0, dice, plating)

    def partners(self, fighter):
        others = [other for other in self.fighters if other.standing and other is not fighter]
        return [other for other in others if frozenset((fighter, other)) in self.duels]

    def strike(self, attacker, target, weapon, pool):
        if not target.duellist:
            armor, plating = self.armor(target, weapon)
            successes = self.roll(pool + weapon.bonus - armor - target.use_defense(), weapon.again)
            self.harm(target, successes - plating, weapon.damage, attacker.scale)
            return
        self.duels.add(frozenset((attacker, target)))
        off_first, off_weapon, plating = self.split_armor(target, weapon)
        margin = self.roll(pool - off_first - target.use_defense())
        if self.can_block(target, weapon):
            block = self.roll(target.block - target.penalty - (0 if target.budget is None else 2))
            target.blocked = True
            margin -= block
            if margin == 0 and (block > 0 or self.rulings.clinch_on_zero):
                attacker.clinched = target.clinched = True
        if margin > 0:
            margin += self.extra_dice(weapon.bonus - off_weapon, weapon.again)
            self.harm(target, margin - plating, weapon.damage, attacker.scale)

    def can_block(self, target, weapon):
        if target.always_blocks:
            return True
        if weapon.energy_blade and self.rulings.blocks_lightsaber == "energy_field":
            return target.weapon.energy_field or target.weapon.energy_blade
        return target.holds_melee_weapon

    def defends_against_shots(self, target):
        any_blade = self.rulings.defense_against_shots == "any_blade"
        return target.made_to_deflect or (any_blade and target.force_user and target.holds_melee_weapon)

    def shoot(self, shooter, target, pool, wide):
        weapon, fire = shooter.weapon, shooter.tactics.fire
        partners = self.partners(target)
        if wide or shooter in partners:
            partners = []
        shot = Shot(shooter, fire, into_duel=bool(partners) and fire == "single")
        deflector = self.find_deflector(target, shot)
        if self.defends_against_shots(target) or deflector is target:
            pool -= target.use_defense(least_wear=1 if shot.into_duel else 0)
        if deflector or shot.into_duel:
            successes = self.roll(pool + min(0, AUTOFIRE[fire]) - self.split_armor(target, weapon)[0])
            victim = self.deflect(deflector, target, shot, successes) if deflector and successes else target
            if successes and victim:
                _, off_weapon, plating = self.split_armor(victim, weapon)
                more = self.extra_dice(weapon.bonus + max(0, AUTOFIRE[fire]) - off_weapon, weapon.again)
                self.harm(victim, successes + more - plating, weapon.damage, shooter.scale, fire)
        else:
            armor, plating = self.armor(target, weapon)
            successes = self.roll(pool + weapon.bonus + AUTOFIRE[fire] - armor, weapon.again)
            self.harm(target, successes - plating, weapon.damage, shooter.scale, fire)
        if fire != "single":
            for partner in partners:
                if partner.standing:
                    self.stray(shooter, partner, target)
        elif partners and not successes:
            self.stray(shooter, draw_one(self.dice, partners), target)

    def stray(self, shooter, target, first_target):
        weapon, shot = shooter.weapon, Shot(shooter, "single", strayed_from=first_target)
        deflector = self.find_deflector(target, shot)
        target.worn += 1
        successes = self.extra_dice(weapon.bonus - self.armor(target, weapon)[0], weapon.again)
        victim = self.deflect(deflector, target, shot, successes) if deflector and successes else target
        if victim:
            points = successes - self.armor(victim, weapon)[1]
            self.harm(victim, points, weapon.damage, shooter.scale)

    def base_cost(self, shot):
        cost = max(shot.shooter.weapon.deflect_cost, 1 if shot.fire == "single" else 2)
        return cost + SIZES[shot.shooter.scale]

    def declares(self, fighter, shot):
        ignored = "formations" if shot.shooter.scale == "individual" else "individuals"
        return fighter.tactics.deflect_from != ignored and self.tries_to_deflect(fighter, shot)

    def tries_to_deflect(self, fighter, shot):
        improvises = fighter.force_user and fighter.tactics.improvise and fighter.holds_melee_weapon
        if not (fighter.made_to_deflect or improvises) or not shot.shooter.weapon.deflectable:
            return False
        if fighter.tactics.deflect == "never":
            return False
        if fighter.budget is None:
            fighter.budget = self.roll(fighter.deflect - fighter.penalty - (2 if fighter.blocked else 0))
            return True
        return fighter.budget >= self.base_cost(shot)

    def find_deflector(self, target, shot):
        if self.declares(target, shot):
            return target
        for other in self.fighters:
            beside = other.side == target.side and abs(other.place - target.place) == 1
            protects = beside and other.standing and other.tactics.deflect == "neighbours"
            if protects and other is not shot.shooter and self.declares(other, shot):
                return other
        return None

    def pay(self, deflector, cost):
        if deflector.budget < cost:
            if self.rulings.short_budget == "lost":
                deflector.budget = 0
            return False
        deflector.budget -= cost
        if not deflector.made_to_deflect and not deflector.weapon.energy_field:
            deflector.weapon, deflector.pool = BARE_HANDS, deflector.punching
        return True

    def deflect(self, deflector, target, shot, successes):
        """Who is hit after all, if anyone."""
        cost = self.base_cost(shot) + (successes >= 3)
        if successes >= 5:
            cost += 1 if self.rulings.surcharges == "tiered" else 2
        held = deflector.weapon  # paying may ruin it
        if not self.pay(deflector, cost):
            return target
        if deflector is target and deflector.tactics.volley:
            if shot.into_duel:
                return self.volley(deflector, draw_one(self.dice, self.partners(deflector)), shot, cost)
            if shot.strayed_from and shot.strayed_from.standing:
                return self.volley(deflector, shot.strayed_from, shot, cost)
        extra = max(shot.shooter.weapon.redirect_cost, 2 if shot.fire in FULL_AUTO else 1)
        extra += (successes >= 5) + (deflector is not target)
        tactics, enemy = deflector.tactics, shot.shooter.side != deflector.side and shot.shooter.standing
        if tactics.redirect and enemy and deflector.budget - extra >= tactics.redirect_reserve:
            deflector.budget -= extra
            self.redirect(deflector, held, shot.shooter)
        return None

    def volley(self, sender, receiver, shot, cost):
        while sender.tactics.volley and sender.budget >= sender.tactics.volley_reserve:
            if not (self.tries_to_deflect(receiver, shot) and self.pay(receiver, cost)):
                return receiver
            sender, receiver = receiver, sender
        return None

    def redirect(self, deflector, held, shooter):
        armor, plating = self.armor(shooter, shooter.weapon)
        if successes := self.roll(deflector.redirecting - deflector.penalty - armor):
            weapon = shooter.weapon if self.rulings.redirect_dice == "blaster" else held
            successes += self.extra_dice(weapon.bonus, weapon.again)
            self.harm(shooter, successes - plating, shooter.weapon.damage, "individual")

    def cast_net(self, shooter, target, pool):
        if target.scale != "individual":
            return
        defense = target.use_defense() if self.defends_against_shots(target) else 0
        if attack := self.roll(pool + shooter.weapon.bonus - defense, shooter.weapon.again):
            jump = self.roll(target.agility - target.penalty)
            if jump == attack:
                target.tangled = True
            elif jump < attack or target.cornered:
                target.caught = True

    def within(self, metres, centre):
        line = [other for other in self.fighters if other.side == centre.side and other.standing]
        return [other for other in line if abs(other.place - centre.place) * self.spacing <= metres]

    def in_blast(self, metres, centre):
        """In file order. The other side is as far from the blast as from its target."""
        caught = self.within(metres, centre)
        if self.rulings.blasts_hit == "everyone":
            caught += [other for other in self.enemies(centre) if self.gap(other, centre) <= metres]
        return [other for other in self.fighters if other in caught]

    def explode(self, explosive, centre, spare=0):
        far = explosive.far_successes + self.extra_dice(explosive.far_dice, explosive.again)
        near = far + explosive.far_successes + self.extra_dice(explosive.far_dice, explosive.again)
        close = self.in_blast(explosive.near_radius, centre)
        for target in self.in_blast(explosive.far_radius, centre):
            zone = (2 if target in close else 1) - (target.dived and explosive.delayed)
            simple = explosive.simple or self.rulings.simple_grenades
            armor = 0 if target.armor.primitive and not simple else target.armor.rating
            scale = "individual" if self.rulings.blasts_on_groups == "scaled" else target.scale
            successes = [0, far + spare, near + spare][zone]
            self.harm(target, successes - armor - target.cover, explosive.damage, scale)
