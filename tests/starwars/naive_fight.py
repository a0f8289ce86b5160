"""A whole fight, die by die, written from the rules alone. It shares no code with the package."""

from types import SimpleNamespace

from starwars.naive_attacks import SIZES, Attacks
from starwars.naive_dice import OwnDice, draw_one, order_of_turns
from starwars.naive_fighter import Fighter
from starwars.naive_formulas import FORMULAS
from starwars.naive_sheets import BARE_HANDS, PLAIN_RULINGS, read_line

THROW_RANGE = 20


def player_of(fight, rulings):
    """A function that plays one trial with the dice that it is given, and returns its metrics."""
    rulings = SimpleNamespace(**{**PLAIN_RULINGS, **rulings})
    sheets = [sheet for side in fight["sides"] for sheet in read_line(fight, side, rulings)]
    return lambda dice: Fight(fight, sheets, rulings, dice).play()


def play_fights(fight, rulings, trials, seed):
    """Each metric's value in each trial."""
    play, dice = player_of(fight, rulings), OwnDice(seed)
    outcomes = [play(dice) for _ in range(trials)]
    return {metric: [outcome[metric] for outcome in outcomes] for metric in outcomes[0]}


def range_penalty(gap, short):
    return 0 if gap <= short else 2 if gap <= 2 * short else 4


class Fight(Attacks):
    def __init__(self, fight, sheets, rulings, dice):
        self.rulings, self.dice, self.sides = rulings, dice, fight["sides"]
        self.distance, self.spacing = fight.get("distance", 0), fight.get("spacing", 2)
        self.max_rounds = fight.get("max_rounds", 100)
        self.fighters = [Fighter(sheet) for sheet in sheets]
        for guest in self.fighters:
            if guest.inside:
                guest.host = next(other for other in self.fighters if other.name == guest.inside)
        self.duels, self.round = set(), 0
        self.goals, self.goals_met = fight.get("goal", {}), set()

    def play(self):
        present = [fighter for fighter in self.fighters if not fighter.out]
        order = order_of_turns(self.dice, present, self.roll_initiative)
        while self.round < self.max_rounds and not self.is_over():
            self.play_round(order)
        return self.outcome()

    def play_round(self, order):
        self.round += 1
        for fighter in order:
            fighter.begin_round(self.round)
        for fighter in order:
            fighter.means_to_brace = self.decide(fighter, "willpower") == "defense"
            self.declare_stance(fighter)
        for fighter in order:
            self.consider_flight(fighter)
            self.take_turn(fighter)
            if self.is_over():
                return
        standing = {fighter.side for fighter in self.fighters if fighter.standing}
        self.goals_met = {side for side in standing & {*self.goals} if self.work_out(self.goals[side], side)}

    def work_out(self, formula, side, me=None, target=None):
        allies = [one for one in self.fighters if one.standing and one.side == side]
        enemies = [one for one in self.fighters if one.standing and one.side != side]
        view = SimpleNamespace(
            round=self.round, allies=len(allies), enemies=len(enemies), down=self.share_down
        )
        view.me, view.target = me, target or next(iter(enemies), None)
        return FORMULAS[formula](view)

    def decide(self, fighter, tactic, target=None):
        """The choice stays in the fighter's tactics until it is made again."""
        choice = getattr(fighter.written, tactic)
        if choice in FORMULAS:
            choice = self.work_out(choice, fighter.side, fighter, target)
        if tactic == "fire" and not fighter.weapon.automatic:
            choice = "single"
        setattr(fighter.tactics, tactic, choice)
        return choice

    def consider_flight(self, fighter):
        if not (fighter.flees and fighter.standing and self.sides_left() - {fighter.side}):
            return
        if self.work_out(fighter.flees, fighter.side, fighter):
            for other in self.fighters:
                other.fled |= other is fighter or other.host is fighter

    def roll_initiative(self, fighter):
        return self.dice.face(10) + fighter.initiative, fighter.initiative

    def sides_left(self):
        return {fighter.side for fighter in self.fighters if not (fighter.out or fighter.fled)}

    def is_over(self):
        wiped_out = len(self.sides_left()) < 2 and not any(fighter.thrown for fighter in self.fighters)
        return wiped_out or bool(self.goals_met)

    def share_down(self, name):
        named = [fighter for fighter in self.fighters if name in (fighter.name, fighter.side)]
        return sum(fighter.heads for fighter in named if fighter.out) / sum(one.heads for one in named)

    def outcome(self):
        winners = (self.goals_met or self.sides_left()) if self.is_over() else set()
        outcome = {"rounds": self.round, "draw": len(winners) != 1, "timeout": not self.is_over()}
        outcome |= {f"{side}.goal": side in self.goals_met for side in self.goals}
        for side, combatants in self.sides.items():
            outcome |= {f"{side}.win": winners == {side}, **self.losses(side)}
            for name, keys in combatants.items():
                named = [fighter for fighter in self.fighters if fighter.name == name]
                if "flees" in keys or "flees" in combatants.get(keys.get("inside"), {}):
                    fled = sum(fighter.heads for fighter in named if fighter.fled)
                    outcome[f"{name}.fled"] = fled / sum(fighter.heads for fighter in named)
        return outcome

    def losses(self, side):
        line = [fighter for fighter in self.fighters if fighter.side == side]
        losses = {
            f"{side}.any_down": any(fighter.out for fighter in line),
            f"{side}.any_dead": any(fighter.thirds_dying for fighter in line),
            f"{side}.damage_taken": sum(fighter.taken for fighter in line),
        }
        for name, keys in self.sides[side].items():
            named = [fighter for fighter in line if fighter.name == name]
            thirds = 3 * sum(fighter.heads for fighter in named)
            losses[f"{name}.down"] = self.share_down(name)
            losses[f"{name}.dying"] = sum(fighter.heads * fighter.thirds_dying for fighter in named) / thirds
            if "scale" in keys or "group_size" in keys:
                destroyed = sum(fighter.heads for fighter in named if fighter.is_destroyed_formation)
                losses[f"{name}.badly_hurt"] = losses[f"{name}.routed"] = destroyed / thirds
        return losses

    def enemies(self, fighter):
        return [other for other in self.fighters if other.side != fighter.side and other.standing]

    def gap(self, one, other):
        return max(0, self.distance - one.advanced - other.advanced)

    def declare_stance(self, fighter):
        stance = self.decide(fighter, "stance")
        netted = fighter.caught or fighter.tangled
        if stance == "normal" or not fighter.standing or fighter.off_guard or netted:
            return
        fighter.dodging = stance == "dodge" or (stance == "dodge_when_hurt" and fighter.penalty > 0)
        if stance == "all_out" and not fighter.clinched:
            fighter.all_out = any(
                self.gap(fighter, enemy) <= fighter.speed for enemy in self.enemies(fighter)
            )

    def take_turn(self, fighter):
        if fighter.thrown:
            self.explode(*fighter.thrown)
            fighter.thrown = None
            if self.is_over():
                return
        if fighter.standing and fighter.empty_boxes == 0 and not self.roll(fighter.stamina):
            self.put_out(fighter)
        if not fighter.standing:
            return
        clinched, wants_to_dive = fighter.clinched, fighter.will_dive
        fighter.clinched = fighter.will_dive = False
        lost = fighter.off_guard or fighter.dodging
        free_dive = self.rulings.dive_cost == "free"
        fighter.dived = wants_to_dive and not fighter.caught and (free_dive or not (lost or fighter.tangled))
        if lost:
            return
        if fighter.caught or fighter.tangled:
            fighter.caught = fighter.caught and not self.roll(fighter.brawling - fighter.penalty)
            fighter.tangled = False
        elif (fighter.dived and not free_dive) or not self.enemies(fighter):
            return
        elif not clinched:
            self.act(fighter, fighter.weapon, fighter.pool)
        elif fighter.tactics.clinch == "punch":
            self.act(fighter, BARE_HANDS, fighter.punching, may_throw=False)

    def pick(self, fighter, targets):
        if self.decide(fighter, "target") == "random":
            return draw_one(self.dice, targets)
        sign = {"first": 0, "weakest": 1, "strongest": -1}[fighter.tactics.target]
        return min(targets, key=lambda target: sign * target.empty_boxes)

    def act(self, fighter, weapon, pool, may_throw=True):
        target = self.pick(fighter, self.enemies(fighter))
        if may_throw and self.wants_to_throw(fighter, target):
            self.throw(fighter, target)
            return
        short_by = max(0, self.gap(fighter, target) - weapon.reach)
        fighter.advanced += min(short_by, 2 * fighter.speed)
        if short_by > fighter.speed:
            return
        if weapon.primes and not fighter.primed:
            fighter.primed = True
        elif fighter.aimed < self.decide(fighter, "aim", target):
            fighter.aimed += 1
        elif self.round >= fighter.ready_in_round:
            self.attack(fighter, target, weapon, pool + fighter.aimed + fighter.modifier)
            fighter.primed, fighter.aimed = False, 0
            fighter.ready_in_round = self.round + weapon.fires_every

    def wants_to_throw(self, fighter, target):
        gap, when = self.gap(fighter, target), fighter.tactics.throw
        if not fighter.grenades or when == "never" or gap > 4 * THROW_RANGE:
            return False
        caught = self.in_blast(fighter.grenades[0].far_radius, target)
        if when != "first" and any(other.side == fighter.side for other in caught):
            return False
        if when == "at_crowds":
            return len(caught) >= 2
        return when == "first" or gap <= THROW_RANGE

    def effort(self, fighter, target):
        return 3 * fighter.spend_willpower(self.decide(fighter, "willpower", target) == "attack")

    def throw(self, fighter, target):
        explosive, fighter.aimed = fighter.grenades.pop(0), 0
        self.remember(fighter, [])
        pool = fighter.agility + fighter.modifier - fighter.penalty + self.effort(fighter, target)
        if self.roll(pool - range_penalty(self.gap(fighter, target), THROW_RANGE)):
            self.land(fighter, explosive, target)

    def land(self, fighter, explosive, target):
        if not explosive.delayed:
            self.explode(explosive, target)
            return
        fighter.thrown = explosive, target
        close = self.in_blast(explosive.near_radius, target)
        for other in self.in_blast(explosive.far_radius, target):
            if other.vehicle or other is fighter:  # the thrower has no turn before it goes off
                continue
            dives = other.tactics.dive == "always" or (other.tactics.dive == "when_near" and other in close)
            if dives and self.notices(other):
                other.will_dive = True

    def notices(self, fighter):
        if fighter.notices == "on_a_roll":
            return self.roll(fighter.alertness - fighter.penalty) > 0
        return fighter.notices == "always"

    def remember(self, fighter, targets):
        fighter.last_attacked = [target for target in targets if frozenset((fighter, target)) in self.duels]
        for duel in list(self.duels):
            one, other = duel
            if one not in other.last_attacked and other not in one.last_attacked:
                self.duels.remove(duel)

    def area(self, fighter, target, weapon):
        fire, partners = fighter.tactics.fire, self.partners(target)
        if fighter in partners:
            partners = []
        if fire == "wide_burst":
            line = [other for other in self.enemies(fighter) if abs(other.place - target.place) == 1]
        elif fire == "wide_auto" or weapon.area:
            line = self.within((10 if fire == "wide_auto" else weapon.area) / 2, target)
        else:
            return [target]
        covered = [target, *partners, *(other for other in line if self.gap(fighter, other) <= weapon.reach)]
        return covered[:3] if fire == "wide_burst" else covered

    def attack(self, fighter, first, weapon, pool):
        attacks = 1 if weapon.launches else 2 ** max(0, SIZES[fighter.scale] - SIZES[first.scale])
        effort, attacked, target = self.effort(fighter, first), [], first
        wide = self.decide(fighter, "fire", first).startswith("wide") or weapon.area > 0
        aimed_at = [first]
        for number in range(attacks):
            if number:
                others = [
                    other
                    for other in self.enemies(fighter)
                    if other.scale == first.scale
                    and other not in attacked
                    and self.gap(fighter, other) <= weapon.reach
                ]
                if not others or fighter.out:
                    break
                target = self.pick(fighter, others)
                aimed_at.append(target)
            for victim in self.area(fighter, target, weapon):
                if victim not in attacked and victim.standing and not fighter.out:
                    attacked.append(victim)
                    gap = self.gap(fighter, target if victim.side == fighter.side else victim)
                    self.attack_one(fighter, victim, weapon, pool + effort - fighter.penalty, gap, wide)
                    effort = 0
        self.remember(fighter, [] if weapon.launches else aimed_at)  # a launcher aims at a spot

    def attack_one(self, fighter, target, weapon, pool, gap, wide):
        if not weapon.gun:
            self.strike(fighter, target, weapon, pool + 2 * fighter.all_out)
            return
        pool -= range_penalty(gap, weapon.range) + target.concealment + fighter.under_fire
        if weapon.net:
            self.cast_net(fighter, target, pool)
        elif not weapon.launches:
            self.shoot(fighter, target, pool, wide)
        elif placing := (self.roll(pool + weapon.bonus, weapon.again) if self.rulings.placing_roll else 1):
            spare = placing - 1 if self.rulings.shell_successes == "added" else 0
            self.explode(SimpleNamespace(**{**vars(weapon.launches), "delayed": False}), target, spare)
