"""What people call the keys that every game's fights have."""

FIGHT_LABELS = {
    "max_rounds": "limit on rounds",
    "arrives": "round of arrival",
    "flees": "reason to flee",
    "play": "style of play",
    "tactics.target": "choice of target",
    "rest.heal": "healing beforehand",
}
