"""Small fights for the tests of good play."""

from asking import run

PLAIN = {
    "target": "random", "fire": "single", "aim": 0, "willpower": "never", "stance": "normal",
    "redirect": False, "volley": False,
}  # fmt: skip


def choosing(character, *free, count=1, **fixed):
    """A Star Wars combatant with all but its `free` tactics spelt out."""
    tactics = {key: value for key, value in PLAIN.items() if key not in free}
    return {"from": character, "count": count, "tactics": tactics | fixed}


def fight(ours, theirs, **keys):
    return {"sides": {"heroes": {"hero": ours}, "villains": {"foes": theirs}}, **keys}


def troopers(count):
    return {"from": "stormtrooper", "count": count}


def wins(**keys):
    """The first side's win chance at each point, with a draw as half."""
    table = run(**keys).wide()
    return (table["heroes.win"] + table["draw"] / 2).tolist()
