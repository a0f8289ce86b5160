"""The formulas that the naive fight knows: each as a scenario writes it, and as Python."""

FORMULAS = {
    "me.hp_left <= 20": lambda now: now.me.hp <= 20,
    "enemies > allies": lambda now: now.enemies > now.allies,
    "boss.down": lambda now: now.down("boss") == 1,
    "round >= 2": lambda now: now.round >= 2,
    "round >= 4": lambda now: now.round >= 4,
    "round >= 4 and allies >= 2": lambda now: now.round >= 4 and now.allies >= 2,
    "if target.hp_left < 20 then first else weakest": lambda now: (
        "first" if now.target.hp < 20 else "weakest"
    ),
    "if target.sp >= 12 then strong else fast": (
        lambda now: "strong" if now.target.armor("torso") >= 12 else "fast"
    ),
    "if target.stunned or target.wounded then head else torso": (
        lambda now: "head" if now.target.stunned or now.target.wounded() else "torso"
    ),
    "if target.hp_left > me.hp_left then parry else block": (
        lambda now: "parry" if now.target.hp > now.me.hp else "block"
    ),
}
