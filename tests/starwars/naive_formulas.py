"""The formulas that the naive fight knows: each as a scenario writes it, and as Python."""

FORMULAS = {
    "me.boxes_left <= 3": lambda now: now.me.empty_boxes <= 3,
    "enemies > allies": lambda now: now.enemies > now.allies,
    "boss.down": lambda now: now.down("boss"),
    "right.down >= 50%": lambda now: now.down("right") >= 0.5,
    "round >= 2": lambda now: now.round >= 2,
    "round >= 3": lambda now: now.round >= 3,
    "round >= 3 and allies >= 2": lambda now: now.round >= 3 and now.allies >= 2,
    "if round = 1 then strongest else weakest": lambda now: "strongest" if now.round == 1 else "weakest",
    "if enemies >= 3 then wide_auto else burst": lambda now: "wide_auto" if now.enemies >= 3 else "burst",
    "if enemies = 1 then all_out else normal": lambda now: "all_out" if now.enemies == 1 else "normal",
    "if me.boxes_left <= 4 then defense else attack": (
        lambda now: "defense" if now.me.empty_boxes <= 4 else "attack"
    ),
    "if target.boxes_left >= 5 then 1 else 0": lambda now: 1 if now.target.empty_boxes >= 5 else 0,
}
