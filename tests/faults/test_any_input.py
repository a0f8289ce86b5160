"""Any input gives a valid result or a clear refusal. The examples are the same in every run."""

import math
import random
import re
from copy import deepcopy

import icepool
import jsonschema
import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import tenagain
from asking import ROOT, run
from faults.generated import ANYTHING, scenarios
from playing import any_habit, shorten_searches
from tenagain.api.story import _as_played
from tenagain.cli.schema import scenario_schema
from tenagain.dice.narrated import TrialRolls
from tenagain.dice.streams import key_of
from tenagain.engine.fight.menu import PLAIN, Play
from tenagain.engine.narrate import narrate
from tenagain.engine.play import sample
from tenagain.rulesets import find_ruleset
from tenagain.runner import Runner

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", autouse=True)
def _short_searches():
    """These tests are about the input. How well a search plays is tested in `good_play`."""
    with pytest.MonkeyPatch.context() as patch:
        shorten_searches(patch.setattr)
        yield


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # to shrink a day takes minutes
        suppress_health_check=[*HealthCheck],
    )


def answered(scenario):
    try:
        result = run(scenario, trials=50, method="sampled", workers=1)
    except tenagain.InputError as refusal:
        assert len(refusal.cause) > 10
        return None
    table = result.table
    assert np.isfinite(table[["value", "low", "high"]]).all(axis=None)
    assert ((table["low"] <= table["value"] + 1e-12) & (table["value"] <= table["high"] + 1e-12)).all()
    totals = result.distributions.groupby("variable")["probability"].sum()
    assert totals.sum() == pytest.approx(len(result.wide()) * (1 if result.parts else len(totals)))
    return result


def any_play(runner, setup, seed, searches=1):
    """In place of the search, which takes seconds. One habit a combatant, as two may rule each other out."""
    menu = setup.menu
    chance = random.Random(str(menu.slots))
    changed = {slot.at: slot for slot in chance.sample(menu.slots, len(menu.slots))}
    profiles = (
        tuple(
            any_habit(slot, chance) if slot.side == side and changed[slot.at] is slot else PLAIN
            for slot in menu.slots
        )
        for side in range(2)
    )
    return Play(menu, tuple(((profile, 1.0),) for profile in profiles), 0.0)


@pytest.mark.parametrize(
    ("ruleset", "block"),
    [(game, block) for game in ("starwars", "witcher") for block in find_ruleset(game).experiments],
)
@pytest.mark.thorough
def test_generated_scenarios(ruleset, block, monkeypatch):
    """Narrated rules index Python lists, which do check their bounds. They must tell the compiled trial."""
    monkeypatch.setattr(Runner, "good_play", any_play)
    played, schema = [], jsonschema.Draft7Validator(scenario_schema())

    @seeded(100 if block == "day" else 60)
    @given(scenarios(ruleset, block))
    def check(scenario):
        if answered(scenario):
            schema.validate(scenario)
            part = tenagain.load(scenario)._checked.question.parts[0]
            setup = part.points[0]
            compiled = setup.playing(any_play(None, setup, 0).mixes) if setup.menu else setup
            sums = sample(compiled, key_of(0), 0, 1).sums
            told = narrate(
                _as_played(part, 0, 0, Runner(None))[0], TrialRolls.of(0, 0, setup.is_quasi_random)
            ).outcome
            assert told == {metric.name: sums[metric.column] for metric in setup.metrics}
            played.append(scenario)

    check()
    assert len(played) >= 10
    if block in ("fight", "day"):
        words = [
            "'flees'",
            "'arrives'",
            "'goal'",
            "'best'",
            "'if ",
            *["'evening'", "'rest'"] * (block == "day"),
        ]
        assert [word for word in words if word not in str(played)] == []


SMALL = ["explosives", "pool_odds", "diving", "group_against_unit", "circling_behind", "worked_example"]
TEXTS = [next((ROOT / "scenarios").rglob(f"{name}.yaml")).read_text(encoding="utf-8") for name in SMALL]
TREES = [tenagain.load(next((ROOT / "scenarios").rglob(f"{name}.yaml"))).to_dict() for name in SMALL]
EVENTFUL_DAY = {
    "title": "A day",
    "answer": "The party takes {size.nearest} guards.",
    "featured": True,
    "ruleset": "starwars",
    "run": {"distributions": ["party.damage_taken"]},
    "day": {
        "party": {"kira": {"from": "padawan", "wounds": 1, "tactics": {"aim": "if round = 1 then 1 else 0"}}},
        "fights": {
            "gate": {
                "enemies": {"scout": {"from": "stormtrooper", "flees": "me.boxes_left <= 2", "arrives": 2}},
                "goal": {"party": "round >= 5"},
                "play": "plain",
            },
            "hall": {"enemies": {"guards": "stormtrooper"}, "rest": {"heal": 1}},
        },
    },
    "sweep": {"guards.count": [1, 2, 3]},
    "studies": [{"kind": "solve", "name": "size", "for": "guards.count", "target": "90%"}],
    "plots": [{"kind": "drain"}],
}


def places_in(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places_in(node[key])


@pytest.mark.parametrize("trees", [TREES, [EVENTFUL_DAY]], ids=["shipped", "a day"])
@seeded(100)
@given(st.data())
def test_scenarios_with_any_value_anywhere(trees, data):
    tree = deepcopy(data.draw(st.sampled_from(trees)))
    places = [*places_in(tree)]
    (node, key), (other, its_key) = (places[data.draw(st.integers(0, len(places) - 1))] for _ in range(2))
    node[key] = data.draw(ANYTHING | st.just(deepcopy(other[its_key])))
    answered(tree)


def test_that_day_is_sound_before_it_is_spoilt():
    assert re.fullmatch(r"The party takes [123] guards.", answered(EVENTFUL_DAY).answer)


@seeded(150)
@given(
    st.sampled_from(TEXTS),
    st.floats(0, 1),
    st.integers(0, 9),
    st.text("\t\n -:,[]{}#&*!|>'\"“”−%.0a\xa0\0", max_size=3) | st.binary(max_size=3),
)
def test_shipped_files_with_any_slip(tmp_path_factory, text, where, lost, added):
    data, file = text.encode(), tmp_path_factory.getbasetemp() / "slip.yaml"
    at = int(where * len(data))
    file.write_bytes(data[:at] + (added if isinstance(added, bytes) else added.encode()) + data[at + lost :])
    try:
        assert tenagain.load(file).title
    except tenagain.InputError as refusal:
        assert refusal.place.file == str(file)


@seeded(200)
@given(st.lists(st.lists(st.sampled_from([
    "name", "weapon", "section", "bonus", "from", "armor.rating", "armor", "", "1",
    "2,5", '"', "x", "[", "#", "a.",
    "{from: a}", "a", "characters",
]), max_size=4), max_size=4), st.sampled_from(",;\t"))  # fmt: skip
def test_any_spreadsheet(tmp_path_factory, rows, separator):
    file = tmp_path_factory.getbasetemp() / "any.csv"
    file.write_text("\n".join(map(separator.join, rows)))
    try:
        assert tenagain.load({"ruleset": "starwars", "catalog": file, "roll": {"dice": 1}})
    except tenagain.InputError as refusal:
        assert (refusal.place.file.startswith(str(file)), bool(refusal.cause)) == (True, True)


TERM = r" ?([0-9]{0,2} ?[dDkK] ?[0-9]{1,2}|[0-9]{1,4}) ?"


@seeded(200)
@given(
    st.from_regex(f"{TERM}([-+−]{TERM}){{0,2}}", fullmatch=True)
    | st.text("0123456789dk+-− .", max_size=8)
    | st.text(max_size=4)
)
def test_any_notation(text):
    try:
        total = run(ruleset="witcher", roll={"damage": text}).wide()["total"][0]
    except tenagain.InputError as refusal:
        assert refusal.at == ("roll", "damage")
        return
    terms = re.findall(r"([-+]?)(\d*)(?:[dk](\d+))?", re.sub(r"\s", "", text.lower()).replace("−", "-"))
    flat = sum(int(sign + count) for sign, count, faces in terms if count and not faces)
    dice = [(int(count or 1), int(faces)) for _, count, faces in terms if faces]
    if flat >= 0:
        assert math.isclose(total, flat + sum(count * (faces + 1) / 2 for count, faces in dice))
    elif sum(count * faces for count, faces in dice) < 200:
        expected = sum((count @ icepool.d(faces) for count, faces in dice), icepool.Die([flat]))
        assert total == pytest.approx(float(expected.clip(0, None).mean()))


def test_a_total_too_large_to_tally_is_refused():
    giants = {"count": 30, "hp": 100_000, "attack": 100, "weapon": "100d100"}
    sides = {"a": {"giants": giants}, "b": {"walls": {"count": 170, "hp": 100_000, "weapon": "0"}}}
    with pytest.raises(tenagain.InputError, match="past the limit of 16,777,215"):
        run(
            ruleset="witcher",
            rulings={"critical_wounds": False, "fumble_effects": False},
            fight={"sides": sides, "max_rounds": 999},
            trials=1,
        )
