"""Hypothesis strategies that follow the forms, so that a new key is tried without being listed here."""

from typing import get_args

from hypothesis import strategies as st

from tenagain.engine.rulings import form_of
from tenagain.files.entry import Entry
from tenagain.files.forms import bounds_of, fields_by_key, keys_of
from tenagain.files.values import Choice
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
SPECIAL = {
    "again": st.sampled_from([10, 9, 8, "none"]), "damage": DICE, "silver": DICE, "shield": st.integers(0, 2),
    "types": TYPES, "resists": TYPES, "susceptible": TYPES, "resistant": st.booleans() | TYPES,
    "grenades": st.dictionaries(st.sampled_from(["small_grenade", "thermal_detonator"]), st.integers(0, 3)),
    "duel": st.booleans(), "inside": st.just("a"),
    "bleed": CHANCES, "poison": CHANCES, "second_weapon": CARRIED,
    "weapons": st.lists(st.sampled_from(["dagger", "long_bow", "wyvern_tail", "golem_fist"]), max_size=3),
    "max_rounds": st.integers(1, 6), "count": st.integers(0, 9),
}  # fmt: skip


def value_of(form, key, catalog):
    kind, inner = fields_by_key(form)[key].annotation, keys_of(form)[key]
    if kind is bool:
        return st.booleans()
    if isinstance(kind, type) and issubclass(kind, Choice):
        return st.sampled_from([member.word for member in kind])
    if key == "rules":
        return None
    if key == "weapon" and kind is str:  # the tactic, which names one that is carried
        return CARRIED
    if key in SPECIAL:
        return SPECIAL[key]
    if isinstance(inner, type):
        return st.deferred(lambda: fields_of(inner, catalog))
    if key == "sides":
        one = fields_of(get_args(get_args(kind)[1])[1], catalog)
        sides = {"left": "ab", "right": "cd"}
        return st.fixed_dictionaries(
            {side: st.fixed_dictionaries({a: one}, optional={b: one}) for side, (a, b) in sides.items()}
        )
    if bounds := bounds_of(form, key):
        return st.sampled_from(
            [number for number in (*range(1, 6), bounds[0], bounds[-1]) if number in bounds]
        )
    return st.sampled_from(["left", "none"]) if key == "ambush" else None


@st.composite
def fields_of(draw, form, catalog):
    values = {key: value for key in keys_of(form) if (value := value_of(form, key, catalog)) is not None}
    fields = {"from": draw(st.sampled_from(catalog.names(form.section)))} if issubclass(form, Entry) else {}
    needed = [key for key, field in fields_by_key(form).items() if field.is_required() and not fields]
    often = ["tactics"] if "count" in values else []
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
