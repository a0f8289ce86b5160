"""Hypothesis strategies that follow the forms, so that a new key is tried without being listed here."""

from typing import get_args

from hypothesis import strategies as st

from tenagain.common.values import Choice
from tenagain.files.entry import Entry
from tenagain.files.forms import bounds_of, fields_by_key, keys_of
from tenagain.games.fight.tactics import Tactics
from tenagain.games.rulings import form_of
from tenagain.rulesets import find_ruleset

ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 12) | st.integers() | st.floats() | st.text(max_size=4)
    | st.sampled_from(["none", "1..3", "5%", "2d6", "from", "lightsaber", "a.b", "1e400", 10**400]),
    lambda inner: st.lists(inner, max_size=2)
    | st.dictionaries(st.sampled_from(["from", "kind", "count", ""]), inner, max_size=2),
    max_leaves=3,
)  # fmt: skip
DICE = st.sampled_from(["d2", "2d6+2", "100d100", "0", "d6-50"])
TYPES = st.lists(st.sampled_from(["slashing", "piercing", "bludgeoning", "fire"]), max_size=2)
CHANCES = st.sampled_from(["0%", "25%", "100%"])
CARRIED = st.sampled_from(["1", "2", "punch"])
TESTS = ["round >= 2", "enemies > allies", "chance(50%)", "d6 > round"]
FLIGHTS = st.sampled_from([*TESTS, "a.down > 0", "me.wounds > 0", True, "never"])
STYLES = st.sampled_from(["plain", "best"])
SOMETIMES = st.sampled_from([False, False, True])
SPECIAL = {
    "again": st.sampled_from([10, 9, 8, "none"]), "damage": DICE, "silver": DICE, "shield": st.integers(0, 2),
    "types": TYPES, "resists": TYPES, "susceptible": TYPES, "resistant": st.booleans() | TYPES,
    "grenades": st.dictionaries(st.sampled_from(["small_grenade", "thermal_detonator"]), st.integers(0, 3)),
    "duel": st.booleans(), "inside": st.just("a"),
    "bleed": CHANCES, "poison": CHANCES, "second_weapon": CARRIED,
    "weapons": st.lists(st.sampled_from(["dagger", "long_bow", "wyvern_tail", "golem_fist"]), max_size=3),
    "max_rounds": st.integers(1, 6), "count": st.integers(0, 9),
    "flees": FLIGHTS, "arrives": st.integers(1, 4), "wounds": st.integers(0, 6),
}  # fmt: skip
LEFT_OUT = {"rules", "order", "numbers", "layers", "name", "source", "cost"}
"""House rules have a generator of their own, and the last three change no roll."""


def value_of(form, key, catalog):
    fixed = fixed_value_of(form, key, catalog)
    if issubclass(form, Tactics) and key in (tactic.word for tactic in form.numbered):
        return fixed | st.builds("if {} then {} else {}".format, st.sampled_from(TESTS), fixed, fixed)
    return fixed


def named(kind, catalog, first, second):
    one = fields_of(get_args(kind)[1], catalog)
    return st.fixed_dictionaries({first: one}, optional={second: one})


def fixed_value_of(form, key, catalog):
    kind, inner = fields_by_key(form)[key].annotation, keys_of(form)[key]
    sides = st.sampled_from(["left", "right"] if "sides" in keys_of(form) else ["party", "enemies"])
    if kind is bool:
        return st.booleans()
    if isinstance(kind, type) and issubclass(kind, Choice):
        return st.sampled_from([member.word for member in kind])
    if key in LEFT_OUT:
        return None
    if key == "weapon" and kind is str:  # the tactic, which names one that is carried
        return CARRIED
    if key in SPECIAL:
        return SPECIAL[key]
    if isinstance(inner, type):
        return st.deferred(lambda: fields_of(inner, catalog))
    if key == "sides":
        left, right = (named(get_args(kind)[1], catalog, *names) for names in ("ab", "cd"))
        return st.fixed_dictionaries({"left": left, "right": right})
    if names := {"party": "ab", "enemies": "cd", "fights": ("morning", "evening")}.get(key):
        return named(kind, catalog, *names)
    if key == "goal":
        return st.dictionaries(sides, st.sampled_from([*TESTS, "c.down = 100%"]), min_size=1)
    if key == "ask":
        return st.dictionaries(st.sampled_from(["mine", "yours"]), st.sampled_from([*TESTS, "c.first_fall"]))
    if key == "play":
        return STYLES | st.dictionaries(sides, STYLES)
    if bounds := bounds_of(form, key):
        return st.sampled_from(
            [number for number in (*range(1, 6), bounds[0], bounds[-1]) if number in bounds]
        )
    assert key == "ambush", f"nothing is generated for '{key}'"
    return sides | st.just("none")


@st.composite
def fields_of(draw, form, catalog):
    values = {key: value for key in keys_of(form) if (value := value_of(form, key, catalog)) is not None}
    fields = {"from": draw(st.sampled_from(catalog.names(form.section)))} if issubclass(form, Entry) else {}
    needed = [key for key, field in fields_by_key(form).items() if field.is_required() and not fields]
    often = ["tactics"] if "count" in values else []
    often += [
        key for key in ("flees", "arrives", "goal", "play", "rest") if key in values and draw(SOMETIMES)
    ]
    if "dc" in values:  # a Witcher roll needs one of these
        often = [draw(st.sampled_from(["base", "damage"]))]
    for key in needed + often + draw(st.lists(st.sampled_from([*values]), max_size=3, unique=True)):
        fields[key] = draw(values[key])
    return fields


def scenarios(name, block):
    ruleset = find_ruleset(name)
    forms = {block: ruleset.experiments[block], "rulings": form_of(ruleset.rulings_record)}
    return st.fixed_dictionaries(
        {"ruleset": st.just(name), **{key: fields_of(form, ruleset.catalog) for key, form in forms.items()}}
    )
