"""What people call the keys whose own words would not do."""

from tenagain.engine.fight.labels import FIGHT_LABELS

LABELS = FIGHT_LABELS | {
    **{key: key.upper() for key in ("ref", "dex", "body", "will", "int", "emp", "spd", "hp", "sta", "dc")},
    **{key: f"{key} base" for key in ("attack", "dodge", "block", "brawling", "athletics", "stealth")},
    **{key: f"{key} base" for key in ("awareness", "deceit")},
    **{f"skills.{key}": key for key in ("dodge", "brawling", "athletics", "stealth", "awareness", "deceit")},
    **{key: f"{key} SP" for key in ("head", "torso", "arms", "legs")},
    "stun": "STUN",
    "weapon.stun": "stun modifier",
    "bonus": "flat damage",
    "against": "opposing base",
    "defense": "defence",
    "behind": "attack from behind",
    "distance": "distance in metres",
    "npc": "minor character",
    "npc_strikes": "strikes by minor characters",
    "lethal": "lethal damage",
    "weapons": "also carries",
    "back": "cover for the back",
    "types": "damage types",
    "staff_spear": "staff and spear",
    "strong_penalty": "penalty on a strong strike",
    "strong_multiplier": "multiplier of a strong strike",
    "rest.sta": "STA regained beforehand",
    "tactics.flank": "circling behind",
    "tactics.strong_from": "least SP for a strong strike",
    "tactics.strong_up_to": "most SP for a strong strike",
    "tactics.recover_below": "STA at which to recover",
    "tactics.actively_dodge": "active dodging",
    "tactics.aim_turns": "turns of aiming",
}
