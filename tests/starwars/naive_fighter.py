"""One fighter of the naive fight: wounds, Defense and what it remembers between turns."""

from copy import copy


class Fighter:
    def __init__(self, sheet):
        vars(self).update(sheet)
        self.grenades = list(self.grenades)
        self.written, self.tactics = self.tactics, copy(self.tactics)
        self.lethal, self.bashing, self.taken = self.wounds, 0, 0
        self.full_willpower = self.willpower
        self.waiting, self.fled = self.arrives > 1, False
        self.advanced = self.aimed = self.ready_in_round = 0
        self.out = self.caught = self.clinched = self.primed = False
        self.will_dive = self.dived = self.tangled = False
        self.host = self.thrown = None
        self.last_attacked = []

    def go_on_from(self, earlier):
        self.lethal, self.bashing, self.taken = earlier.lethal, earlier.bashing, earlier.taken
        self.willpower, self.grenades, self.out = earlier.willpower, earlier.grenades, earlier.out
        self.weapon, self.pool = earlier.weapon, earlier.pool

    def rest(self, heal=0, willpower=0):
        for _ in range(heal):
            if self.bashing:
                self.bashing -= 1
            elif self.lethal:
                self.lethal -= 1
        self.willpower = min(self.full_willpower, self.willpower + willpower)

    def begin_round(self, number):
        self.waiting = number < self.arrives
        self.worn = 0
        self.budget = None
        self.blocked = self.willed = self.dodging = self.all_out = False
        self.off_guard = self.surprised and number == self.arrives

    @property
    def standing(self):
        return not (self.out or self.waiting or self.fled) and self.host is None

    @property
    def empty_boxes(self):
        return self.health - self.lethal - self.bashing

    @property
    def penalty(self):
        return max(0, 3 - self.empty_boxes)

    @property
    def thirds_dying(self):
        if self.scale == "individual":
            return 3 if self.lethal == self.health else 0
        return 1 if self.out else 0

    @property
    def is_destroyed_formation(self):
        return self.out and self.scale != "individual"

    def mark(self, lethal, bashing):
        self.taken += lethal + bashing
        for kind in ["lethal"] * lethal + ["bashing"] * bashing:
            if self.empty_boxes and kind == "lethal":
                self.lethal += 1
            elif self.empty_boxes:
                self.bashing += 1
            elif self.bashing:
                self.bashing -= 1
                self.lethal += 1

    def spend_willpower(self, wanted):
        if not wanted or self.willpower == 0 or self.willed:
            return False
        self.willed = True
        self.willpower -= 1
        return True

    def use_defense(self, least_wear=0):
        if self.off_guard or self.all_out or self.caught:
            return 0
        defense = max(0, self.defense * (2 if self.dodging else 1) - max(self.worn, least_wear))
        self.worn += 1
        if self.spend_willpower(self.means_to_brace):
            defense += 2
        return defense

    @property
    def holds_melee_weapon(self):
        return not self.weapon.gun and not self.weapon.unarmed
