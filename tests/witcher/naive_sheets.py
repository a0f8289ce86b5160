"""The naive fight's catalog and character sheets. It shares nothing with the package."""

import re

EDGED = ["slashing", "piercing"]
FIST = {"skill": "brawling", "types": "bludgeoning", "unarmed": True, "lethal": False}
NATURAL = {"skill": "melee", "unarmed": True, "body_bonus": False, "rate_of_fire": 1}
FANGS = {**NATURAL, "types": "piercing"}
WEAPONS = {
    "punch": {"damage": "d6", **FIST},
    "kick": {"damage": "d6+4", **FIST},
    "claws": {**NATURAL, "damage": "3d6"},
    "bite": {**FANGS, "damage": "3d6+2", "accuracy": -1, "bleed": "25%"},
    "nekker_claws": {**NATURAL, "damage": "2d6"},
    "werewolf_claws": {**NATURAL, "damage": "4d6+2", "rate_of_fire": 2, "bleed": "25%"},
    "werewolf_bite": {**FANGS, "damage": "5d6", "bleed": "75%"},
    "griffin_claws": {**NATURAL, "damage": "6d6", "rate_of_fire": 2},
    "griffin_bite": {**FANGS, "damage": "7d6+2", "bleed": "50%"},
    "wyvern_claws": {**NATURAL, "damage": "6d6", "rate_of_fire": 2},
    "wyvern_bite": {**FANGS, "damage": "7d6", "poison": "25%"},
    "wyvern_tail": {**FANGS, "damage": "5d6+2", "poison": "75%"},
    "golem_fist": {**NATURAL, "damage": "8d6", "types": "bludgeoning", "ablating": True},
    "dagger": {"damage": "1d6+2", "skill": "small_blades", "types": EDGED},
    "iron_long_sword": {"damage": "2d6+2", "types": EDGED},
    "arming_sword": {"damage": "2d6+4", "reliability": 15, "types": EDGED},
    "spear": {"damage": "3d6", "skill": "staff_spear", "types": "piercing"},
    "mace": {"damage": "5d6", "reliability": 15, "skill": "melee", "types": "bludgeoning"},
    "long_bow": {"damage": "4d6", "skill": "archery", "types": "piercing", "range": 100},
    "hand_crossbow": {
        "damage": "2d6+2", "accuracy": 1, "reliability": 5, "skill": "crossbow", "types": "piercing",
        "range": 50,
    },
    "witcher_steel_sword": {"damage": "4d6+2", "reliability": 15, "types": EDGED, "armor_piercing": True},
    "witcher_silver_sword": {"damage": "1d6+2", "silver": "3d6", "types": EDGED},
}  # fmt: skip
ARMOR = {
    "double_woven_hood": {"head": 5},
    "chain_coif": {"head": 12},
    "great_helm": {"head": 20, "narrows_sight": True},
    "gambeson": {"torso": 3, "arms": 3},
    "double_woven_gambeson": {"torso": 8, "arms": 8},
    "brigandine": {"torso": 12, "arms": 12, "encumbrance": 1},
    "plate": {"torso": 20, "arms": 20, "encumbrance": 2},
    "padded_trousers": {"legs": 5},
    "armored_trousers": {"legs": 12},
    "plate_greaves": {"legs": 20, "encumbrance": 1},
}


def monster(stats, hp, armor, attack, dodge, weapons, **keys):
    sheet = dict(zip(("ref", "dex", "body", "will", "spd"), stats, strict=True))
    sheet |= {"hp": hp, "armor": armor, "attack": attack, "dodge": dodge, "monster": True, "npc": True}
    return {**sheet, "weapon": weapons[0], "weapons": weapons, **keys}


CHARACTERS = {
    "witcher": {
        "ref": 10, "dex": 9, "body": 7, "will": 7, "int": 6, "emp": 3, "spd": 7,
        "skills": {
            "swordsmanship": 7, "brawling": 2, "dodge": 5, "athletics": 5, "stealth": 3, "awareness": 6,
        },
        "weapon": "witcher_steel_sword", "armor": ["double_woven_gambeson", "padded_trousers"],
    },
    "bandit": {
        "ref": 6, "will": 4, "int": 3, "emp": 3,
        "skills": {
            "swordsmanship": 6, "brawling": 4, "dodge": 4, "athletics": 4, "stealth": 3, "awareness": 6,
        },
        "weapon": "iron_long_sword", "armor": 5, "npc": True,
    },
    "nekker": monster((5, 7, 3, 4, 6), 15, 0, 10, 11, ["nekker_claws"]),
    "ghoul": monster((6, 7, 6, 5, 6), 25, 0, 12, 12, ["claws", "bite"]),
    "drowner": monster((7, 7, 6, 4, 6), 25, 0, 13, 12, ["claws", "bite"]),
    "werewolf": monster((8, 8, 7, 5, 9), 60, 8, 17, 16, ["werewolf_claws", "werewolf_bite"], regeneration=5),
    "griffin": monster((10, 10, 15, 5, 6), 100, 8, 19, 17, ["griffin_claws", "griffin_bite"]),
    "wyvern": monster((10, 10, 10, 3, 7), 80, 10, 18, 16, ["wyvern_claws", "wyvern_bite", "wyvern_tail"]),
    "golem": monster((10, 6, 13, 4, 4), 80, 20, 15, 14, ["golem_fist"]),
}  # fmt: skip
TACTICS = {
    "target": "random", "strike": "fast", "strong_from": 10, "strong_up_to": float("inf"), "aim": "none",
    "defense": "dodge", "feint": False, "flank": False, "extra_action": False, "stamina_reserve": 0,
    "recover_below": 0, "actively_dodge": "never", "aim_turns": 0, "weapon": None, "second_weapon": None,
    "second_aim": "same", "second_target": "same", "advance": True,
}  # fmt: skip
STAT_OF = {
    **dict.fromkeys(["swordsmanship", "small_blades", "staff_spear", "melee", "brawling", "dodge"], "ref"),
    **dict.fromkeys(["archery", "crossbow", "athletics", "stealth"], "dex"),
    "awareness": "int",
    "deceit": "emp",
}
PARTS = {"head": "head", "torso": "torso", "arm": "arms", "leg": "legs"}

# Each level's rows. A number under a stat's name is added to it.
WOUNDS = {
    "simple": {
        "greater head": {},
        "lesser head": {},
        "greater torso": {"body": -2},
        "lesser torso": {"quarters": ["rec"]},
        "arm": {"arm": -2},
        "leg": {"mobility": -2},
    },
    "complex": {
        "greater head": {"int": -1, "will": -1, "stun": -1},
        "lesser head": {},
        "greater torso": {"bleed": 2, "save_every": 5},
        "lesser torso": {"body": -2, "ref": -1, "dex": -1},
        "arm": {"arm": -3},
        "leg": {"mobility": -3},
    },
    "difficult": {
        "greater head": {"int": -1, "dex": -1, "cracked_skull": True, "bleed": 2},
        "lesser head": {"int": -2, "ref": -2, "dex": -2, "save_every": "d6"},
        "greater torso": {"actions": -2, "acid": 4},
        "lesser torso": {"body": -3, "spd": -3, "suffocation": 3},
        "arm": {"useless": True, "bleed": 2},
        "leg": {"quarters": ["mobility"], "bleed": 2},
    },
    "deadly": {
        "greater head": {"death": True},
        "lesser head": {"dex": -4, "awareness": -5, "bleed": 2},
        "greater torso": {"death_save": True, "bleed": 2, "quarters": ["sta", "spd", "body"]},
        "lesser torso": {"quarters": ["sta"], "int": -3, "will": -3, "ref": -3, "dex": -3, "poison": 3},
        "arm": {"useless": True, "bleed": 2},
        "leg": {"quarters": ["mobility"], "bleed": 2},
    },
}


def look_up(entry, catalog):
    if isinstance(entry, str):
        return catalog[entry]
    return {**catalog[entry["from"]], **entry} if "from" in entry else entry


def listed(value):
    return [value] if isinstance(value, str) else list(value or [])


def dice_of(text):
    """The faces of each die, and the flat part."""
    if isinstance(text, int):
        return [], text
    count, sides, flat = re.fullmatch(r"(\d*)d(\d+)([+-]\d+)?", text).groups()
    return [int(sides)] * int(count or 1), int(flat or 0)


class Weapon:
    def __init__(self, entry):
        self.name = entry
        if not isinstance(entry, dict) and entry not in WEAPONS:
            entry = {"damage": entry}
        fields = look_up(entry, WEAPONS)
        self.damage = dice_of(fields["damage"])
        self.silver = dice_of(fields["silver"]) if "silver" in fields else None
        self.bonus = fields.get("bonus", 0)
        self.accuracy = fields.get("accuracy", 0)
        self.reliability = fields.get("reliability", 10)
        self.skill = fields.get("skill", "swordsmanship")
        self.types = set(listed(fields.get("types", "slashing")))
        self.halves_armor = fields.get("improved_armor_piercing", False)
        self.pierces = fields.get("armor_piercing", False) or self.halves_armor
        self.unarmed = fields.get("unarmed", False)
        self.lethal = fields.get("lethal", True)
        self.thrown = self.skill == "athletics"
        self.ranged = self.thrown or self.skill in ("archery", "crossbow")
        self.range = fields.get("range")
        self.body_bonus = fields.get("body_bonus", True)
        self.rate_of_fire = fields.get("rate_of_fire")
        self.chances = {state: int(fields[state][:-1]) for state in ("bleed", "poison") if state in fields}
        self.stun = fields.get("stun")
        self.balanced = fields.get("balanced", False)
        self.ablating = fields.get("ablating", False)


def pieces_of(armor):
    if isinstance(armor, int):
        return [dict.fromkeys(PARTS.values(), armor)]
    if isinstance(armor, list):
        return [piece for entry in armor for piece in pieces_of(entry)]
    return [look_up(armor, ARMOR)]


def layered(ratings):
    total, *heavier = sorted(rating for rating in ratings if rating > 0) or [0]
    for rating in heavier:
        gap = abs(rating - total)
        bonus = 5 if gap <= 4 else 4 if gap <= 8 else 3 if gap <= 14 else 2 if gap <= 20 else 0
        total = max(total, rating) + bonus
    return total


class Fighter:
    def __init__(self, name, side, sheet, rulings):
        self.name, self.side, self.sheet, self.rulings = name, side, sheet, rulings
        self.tactics = {**TACTICS, **sheet.get("tactics", {})}
        self.monster = sheet.get("monster", False)
        self.draw_weapons()
        self.shield = 10 if sheet.get("shield") is True else sheet.get("shield", 0)
        self.stats = {key: sheet.get(key, 5) for key in ("ref", "dex", "body", "will", "int", "emp", "spd")}
        self.put_on(pieces_of(sheet.get("armor", [])))
        self.learn_skills()

        physique = (self.stats["body"] + self.stats["will"]) // 2
        self.hp = self.full_hp = sheet.get("hp", 5 * physique)
        self.sta = self.full_sta = sheet.get("sta", 5 * physique)
        self.stun = sheet.get("stun", min(physique, 10))
        self.rec = physique
        self.threshold = self.hp // 5
        self.hp -= sheet.get("wounds", 0)

        self.wounds, self.turns_to_save = {}, {}
        self.down = self.dead = self.has_hit = self.has_hit_critically = False
        self.damage_taken = 0
        self.start_a_fight()

    def start_a_fight(self):
        """All that does not last from one fight to the next."""
        self.waiting, self.fled = self.sheet.get("arrives", 1) > 1, False
        self.afflictions = set()
        self.advanced = self.aimed = 0
        self.flanking, self.left_cover = None, False
        self.stunned = self.prone = self.disarmed = self.dodging = False
        self.defenses = self.turns = self.death_saves = 0
        self.staggered_through = -1
        self.engaging = None

    @property
    def standing(self):
        return not (self.down or self.waiting or self.fled)

    def draw_weapons(self):
        self.fists = Weapon(self.sheet.get("fists", "punch"))
        self.carried = [Weapon(entry) for entry in self.sheet.get("weapons", [])]
        usual = self.sheet.get("weapon", self.sheet.get("weapons", ["punch"])[0])
        self.weapon = self.find_weapon(self.tactics["weapon"]) or Weapon(usual)
        self.second = self.find_weapon(self.tactics["second_weapon"])

    def find_weapon(self, name):
        if name is None:
            return None
        if isinstance(name, int):
            return self.carried[name - 1]
        return Weapon(name) if name == self.fists.name else next(w for w in self.carried if w.name == name)

    def put_on(self, pieces):
        self.layers, self.armor_resists = {}, {}
        for location, key in PARTS.items():
            covering = [piece for piece in pieces if piece.get(key)]
            self.layers[location] = [piece[key] for piece in covering]
            if self.rulings["layer_wear"] == "total":
                self.layers[location] = [layered(self.layers[location])]
            self.armor_resists[location] = {
                kind for piece in covering for kind in listed(piece.get("resists"))
            }
        self.narrow_sight = any(piece.get("narrows_sight") for piece in pieces)
        for stat in ("ref", "dex"):
            self.stats[stat] -= sum(piece.get("encumbrance", 0) for piece in pieces)

    def learn_skills(self):
        self.skills = dict(self.sheet.get("skills", {}))
        for key in ("dodge", "brawling", "athletics", "stealth", "awareness", "deceit"):
            if key in self.sheet:
                self.skills[key] = self.sheet[key] - max(1, self.stats[STAT_OF[key]])
        if "block" in self.sheet:
            self.skills["block"] = self.sheet["block"] - max(1, self.stats["ref"])
        else:
            self.skills["block"] = self.skill_with(self.weapon)

    def skill_with(self, weapon):
        """An `attack` base is for the weapon in hand, its like, and all that are listed."""
        if "attack" in self.sheet and (weapon.skill == self.weapon.skill or weapon in self.carried):
            return self.sheet["attack"] - max(1, self.stats[STAT_OF[weapon.skill]])
        return self.skills.get(weapon.skill, 0)

    def armor(self, location):
        return layered(self.layers[location]) + self.sheet.get("natural_armor", 0)

    def effects(self, key):
        return [wound[key] for wound in self.wounds.values() if key in wound]

    def suffers(self, state):
        return state in self.afflictions or bool(self.effects(state))

    def after_wounds(self, name, value, also=None):
        for wound in self.wounds.values():
            value += wound.get(name, 0) + wound.get(also, 0)
        for wound in self.wounds.values():
            if {name, also} & {*wound.get("quarters", ())}:
                value //= 4
        return value

    def speed(self):
        return max(1, self.after_wounds("spd", self.stats["spd"], also="mobility"))

    def wounded(self):
        return self.rulings["wound_threshold"] and self.hp < self.threshold

    def stat(self, name):
        value = self.after_wounds(name, self.stats[name])
        if name in ("ref", "dex", "int", "will") and self.wounded():
            value //= 2
        return max(1, value)

    def base(self, skill, weapon=None):
        value = self.stat("ref" if skill == "block" else STAT_OF[skill])
        value += self.skill_with(weapon) if weapon else self.skills.get(skill, 0)
        if skill in ("dodge", "athletics"):
            value = max(0, self.after_wounds("mobility", value))  # the rules leave this floor open
        if skill == "awareness":
            value = self.after_wounds("awareness", value)
        return self.after_wounds("actions", value)

    def damage_bonus(self):
        return min(8, 2 * ((self.stat("body") + 1) // 2) - 6)

    def most_sta(self):
        return max(1, self.after_wounds("sta", self.full_sta))

    def weapon_works(self):
        return self.weapon.reliability > 0 and not self.effects("useless")

    def in_hand(self):
        return self.weapon if self.weapon_works() and not self.disarmed else self.fists

    def for_a_later_blow(self):
        return self.second if self.second and self.second.reliability > 0 else self.in_hand()

    def arm_penalty(self):
        return 0 if self.effects("useless") else sum(self.effects("arm"))

    def footing(self):
        return -2 * self.prone - 2 * (self.turns <= self.staggered_through)

    def resists(self, weapon, location):
        resistant = self.sheet.get("resistant")
        bane = weapon.silver or "fire" in weapon.types
        if resistant is True or (self.monster and resistant is not False and not bane):
            return True
        kinds = set(listed(resistant))
        return weapon.types <= (kinds if weapon.pierces else kinds | self.armor_resists[location])
