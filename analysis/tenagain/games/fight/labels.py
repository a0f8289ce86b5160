"""What people call the keys that every game's fights have."""

FIGHT_LABELS = {
    "max_rounds": "limit on rounds",
    "arrives": "round of arrival",
    "flees": "reason to flee",
    "ask": "metrics of your own",
    "play": "style of play",
    "tactics.target": "choice of target",
    "tactics.advance": "advancing",
    "rest.heal": "healing beforehand",
}
FIGHT_EXAMPLES = {
    "goal": "a side's name: round >= 5",
    "ask": "brisk: round <= 4",
    "flees": "allies < 2",
    "cost": "150",
    "numbers": "ballistic: 3",
}
