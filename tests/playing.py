"""Small fights for the tests of good play."""

from asking import run
from tenagain.engine.fight.cues import Condition
from tenagain.engine.fight.menu import Habit, Line
from tenagain.runner import arena, good_play, replies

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


def any_habit(slot, chance, cues=None):
    """Where the slot takes conditions, it gets a line for each of these cues, or for one or two at random."""
    timed = [number for number, option in enumerate(slot.options) if option.word is not None]
    if not slot.cues:
        return Habit(chance.randrange(1, len(slot.options)))
    lines = (
        Line(
            Condition(cue, 0 if cue.is_a_switch else chance.randrange(6), chance.random() < 0.5),
            chance.choice(timed),
        )
        for cue in cues or chance.sample(slot.cues, chance.randint(1, 2))
    )
    return Habit(chance.choice(timed), tuple(lines)).tidied()


def shorten_searches(set_attribute=setattr):
    set_attribute(arena, "EFFORT", 1 / 16)
    set_attribute(replies, "MOST_CANDIDATES", 20)
    for name in ("USUAL_ROUNDS", "MOST_ROUNDS", "STEPS_ALONE", "STEPS_A_REPLY", "RANDOM_STARTS"):
        set_attribute(good_play, name, 1)
