"""Short ways to script a fight's dice."""

from asking import pools, replay


def gunner(pool=5, tactics=None, bonus=0, gun=None, **keys):
    weapon = {"skill": "firearms", "bonus": bonus, **(gun or {})}
    return {"pool": pool, "weapon": weapon, "tactics": tactics or {}, **keys}


def fencer(pool=5, tactics=None, **keys):
    return {"pool": pool, "weapon": {"bonus": 0}, "defense": 0, "tactics": tactics or {}, **keys}


def idler(tactics=None, **keys):
    """Spends three rounds aiming, and so rolls nothing of its own."""
    return gunner(5, {"aim": 3, **(tactics or {})}, **{"defense": 0, "health": 20, **keys})


def idlers(names, **keys):
    return {name: idler(**keys) for name in names}


def play(rolls, left, right, rounds=1, initiative=None, rulings=None, **keys):
    """Unless told otherwise, all act in file order and attack the first enemy in the file."""
    sides = {
        side: {
            name: {"initiative": 0, **one, "tactics": {"target": "first", **one.get("tactics", {})}}
            for name, one in line.items()
        }
        for side, line in {"left": left, "right": right}.items()
    }
    initiative = initiative or range(10, 10 - len(left) - len(right), -1)
    return replay(
        [*initiative, *rolls], fight={"sides": sides, "max_rounds": rounds, **keys}, rulings=rulings
    )


def rolled(story):
    """The size of each pool, in order. The chance die is 0."""
    names = [name for name in pools(story) if not name.startswith("d")]
    return [0 if "chance" in name else int(name.split()[0]) for name in names]


def taken(story):
    return story.outcome["left.damage_taken"], story.outcome["right.damage_taken"]


def fallen(story):
    return [
        name.removesuffix(".down") for name, down in story.outcome.items() if name.endswith(".down") and down
    ]


def attacked(story):
    return [
        line.split(" attacks ")[1].split()[0]
        for line in story.lines
        if " attacks " in line and line[0] != " "
    ]
