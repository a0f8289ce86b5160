"""One fighter of the naive fight: wounds, Defense and what it remembers between turns."""


class Fighter:
    def __init__(self, sheet):
        vars(self).update(sheet)
        self.grenades = list(self.grenades)
        self.lethal = self.bashing = self.taken = 0
        self.advanced = self.aimed = self.ready_in_round = 0
        self.out = self.caught = self.clinched = self.primed = False
        self.will_dive = self.dived = self.tangled = False
        self.host = self.thrown = None
        self.last_attacked = []

    def begin_round(self, number):
        self.worn = 0
        self.budget = None
        self.blocked = self.braced = self.dodging = self.all_out = False
        self.off_guard = self.surprised and number == 1

    @property
    def standing(self):
        return not self.out and self.host is None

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

    def spend_willpower(self, purpose):
        if self.tactics.willpower != purpose or self.willpower == 0:
            return False
        self.willpower -= 1
        return True

    def use_defense(self, least_wear=0):
        if self.off_guard or self.all_out or self.caught:
            return 0
        defense = max(0, self.defense * (2 if self.dodging else 1) - max(self.worn, least_wear))
        self.worn += 1
        if not self.braced and self.spend_willpower("defense"):
            self.braced = True
            defense += 2
        return defense

    @property
    def holds_melee_weapon(self):
        return not self.weapon.gun and not self.weapon.unarmed
