"""The naive fight's catalog and character sheets. It shares nothing with the package."""

import re

EDGED = ["slashing", "piercing"]
FIST = {"skill": "brawling", "types": "bludgeoning", "unarmed": True, "lethal": False}
WEAPONS = {
    "punch": {"damage": "d6", **FIST},
    "kick": {"damage": "d6+4", **FIST},
    "claws": {"damage": "3d6", "skill": "melee", "unarmed": True},
    "dagger": {"damage": "1d6+2", "skill": "small_blades", "types": EDGED},
    "iron_long_sword": {"damage": "2d6+2", "types": EDGED},
    "arming_sword": {"damage": "2d6+4", "reliability": 15, "types": EDGED},
    "spear": {"damage": "3d6", "skill": "staff_spear", "types": "piercing"},
    "mace": {"damage": "5d6", "reliability": 15, "skill": "melee", "types": "bludgeoning"},
    "long_bow": {"damage": "4d6", "skill": "archery", "types": "piercing"},
    "hand_crossbow": {
        "damage": "2d6+2", "accuracy": 1, "reliability": 5, "skill": "crossbow", "types": "piercing",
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
MONSTER = {"dex": 7, "body": 6, "weapon": "claws", "monster": True, "npc": True}
CHARACTERS = {
    "witcher": {
        "ref": 10, "dex": 9, "body": 7, "will": 7, "int": 6, "emp": 3,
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
    "drowner": {**MONSTER, "ref": 7, "will": 4, "skills": {"melee": 6, "dodge": 5}},
    "ghoul": {**MONSTER, "ref": 6, "will": 5, "skills": {"melee": 6, "dodge": 6}},
}  # fmt: skip
TACTICS = {
    "target": "random", "strike": "fast", "strong_from": 10, "strong_up_to": float("inf"), "aim": "none",
    "defense": "dodge", "feint": False, "flank": False, "extra_action": False, "stamina_reserve": 0,
    "recover_below": 0, "actively_dodge": "never",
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
        "lesser torso": {"body": -3, "suffocation": 3},
        "arm": {"useless": True, "bleed": 2},
        "leg": {"quarters": ["mobility"], "bleed": 2},
    },
    "deadly": {
        "greater head": {"death": True},
        "lesser head": {"dex": -4, "awareness": -5, "bleed": 2},
        "greater torso": {"death_save": True, "bleed": 2, "quarters": ["sta", "body"]},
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
        self.ranged = self.skill in ("archery", "crossbow")


def pieces_of(armor):
    if isinstance(armor, int):
        return [dict.fromkeys(PARTS.values(), armor)]
    if isinstance(armor, list):
        return [piece for entry in armor for piece in pieces_of(entry)]
    return [look_up(armor, ARMOR)]


def layered(ratings):
    total, *heavier = sorted(ratings) or [0]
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
        self.weapon = Weapon(sheet.get("weapon", "punch"))
        self.fists = Weapon(sheet.get("fists", "punch"))
        self.shield = 10 if sheet.get("shield") is True else sheet.get("shield", 0)
        self.stats = {stat: sheet.get(stat, 5) for stat in ("ref", "dex", "body", "will", "int", "emp")}
        self.put_on(pieces_of(sheet.get("armor", [])))
        self.learn_skills()

        physique = (self.stats["body"] + self.stats["will"]) // 2
        self.hp = sheet.get("hp", 5 * physique)
        self.sta = self.full_sta = sheet.get("sta", 5 * physique)
        self.stun = sheet.get("stun", min(physique, 10))
        self.rec = physique
        self.threshold = self.hp // 5

        self.wounds = {}
        self.turns_to_save = {}
        self.down = self.dead = self.stunned = self.prone = self.disarmed = self.dodging = False
        self.damage_taken = self.death_saves = self.defenses = self.turns = 0
        self.staggered_through = -1
        self.engaging = None
        self.has_hit = self.has_hit_critically = False

    def put_on(self, pieces):
        self.armor, self.armor_resists = {}, {}
        for location, key in PARTS.items():
            covering = [piece for piece in pieces if piece.get(key)]
            self.armor[location] = layered(piece[key] for piece in covering)
            self.armor_resists[location] = {
                kind for piece in covering for kind in listed(piece.get("resists"))
            }
        self.narrow_sight = any(piece.get("narrows_sight") for piece in pieces)
        for stat in ("ref", "dex"):
            self.stats[stat] -= sum(piece.get("encumbrance", 0) for piece in pieces)

    def learn_skills(self):
        self.skills = dict(self.sheet.get("skills", {}))
        for key in ("dodge", "brawling", "athletics", "stealth", "awareness", "deceit", "attack"):
            if key in self.sheet:
                skill = self.weapon.skill if key == "attack" else key
                self.skills[skill] = self.sheet[key] - max(1, self.stats[STAT_OF[skill]])
        if "block" in self.sheet:
            self.skills["block"] = self.sheet["block"] - max(1, self.stats["ref"])
        else:
            self.skills["block"] = self.skills.get(self.weapon.skill, 0)

    def effects(self, key):
        return [wound[key] for wound in self.wounds.values() if key in wound]

    def after_wounds(self, name, value):
        for wound in self.wounds.values():
            value += wound.get(name, 0)
        for wound in self.wounds.values():
            if name in wound.get("quarters", ()):
                value //= 4
        return value

    def wounded(self):
        return self.rulings["wound_threshold"] and self.hp < self.threshold

    def stat(self, name):
        value = self.after_wounds(name, self.stats[name])
        if name in ("ref", "dex", "int", "will") and self.wounded():
            value //= 2
        return max(1, value)

    def base(self, skill):
        value = self.stat("ref" if skill == "block" else STAT_OF[skill]) + self.skills.get(skill, 0)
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

    def arm_penalty(self):
        return 0 if self.effects("useless") else sum(self.effects("arm"))

    def footing(self):
        return -2 * self.prone - 2 * (self.turns <= self.staggered_through)

    def resists(self, weapon, location):
        resistant = self.sheet.get("resistant")
        if resistant is True or (self.monster and resistant is not False and not weapon.silver):
            return True
        kinds = set(listed(resistant))
        return weapon.types <= (kinds if weapon.pierces else kinds | self.armor_resists[location])
