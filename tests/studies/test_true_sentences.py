"""Studies say only what was played. Mean damage is 3 × dice / (again - 1), so a plain die is worth 1/3."""

import math

import numpy as np
import pytest

import tenagain
from asking import run

OPEN = {"defense": 0}


def test_labels_that_differ_by_a_sign_are_compared_apart():
    after = {"catalog": {"weapons": {"e_web": {"from": "e_web", "bonus": 9}}}}
    sweep = {"attacker.weapon": {"A": "e_web", "A-": "lightsaber"}}
    found = run(attack={"attacker": {"pool": 5}}, sweep=sweep).study("compare", metric="damage", after=after)
    assert found.table[["attacker.weapon", "before", "after"]].to_numpy().tolist() == [
        ["A", pytest.approx(8 * 3 / 8), pytest.approx(14 * 3 / 8)]
    ]


@pytest.mark.parametrize(("label", "compared"), [("Big  Pool", 2), ("big pool-", 1)])
def test_labels_of_two_files_match_but_for_case_and_spacing(label, compared):
    def version(label, dice):
        return {"ruleset": "starwars", "roll": {}, "sweep": {"dice": {"small": dice, label: dice + 1}}}

    found = run(version("big_pool", 3)).study("compare", metric="successes", after=version(label, 6))
    assert len(found.table) == compared


def test_an_axis_is_pinned_by_the_name_as_typed():
    vary = {"A": {"x": {"dice": 3}, "y": {"dice": 6}}, "A-": {"x": {"again": 10}, "y": {"again": 8}}}
    pinned = tenagain.load({"ruleset": "starwars", "roll": {}, "vary": vary}).set({"A-": "y"})
    assert run(pinned).wide()["successes"].tolist() == pytest.approx([9 / 7, 18 / 7])


SAME_WORDS = {
    "attack": {"attacker": {"pool": 5}, "target": {"defense": 2}},
    "sweep": {"attacker.weapon.bonus": [4, 1]},
    "claims": [{"metric": "damage", "at_most": 2, "where": {"attacker.weapon.bonus": n}} for n in (4, 1)],
}


def test_claims_with_the_same_words_are_compared_apart():
    other = {
        "ruleset": "starwars",
        **SAME_WORDS,
        "attack": {"attacker": {"pool": 3}, "target": {"defense": 2}},
    }
    for after, number in (
        ({"set": {"target.defense": 4}}, 1),
        (other | {"claims": SAME_WORDS["claims"][::-1]}, 2),
    ):
        sentence = run(**SAME_WORDS).study("compare", metric="damage", after=after).sentence
        assert f"“The mean damage is at most 2” (claim {number}) goes from fails to holds." in sentence
        assert sentence.count("The verdict on") == 1


def test_another_claim_with_the_same_generated_words_is_not_compared():
    old, new = ({"ruleset": "starwars", **SAME_WORDS, "claims": [one]} for one in SAME_WORDS["claims"])
    sentence = run(old).study("compare", after=new).sentence
    assert "The verdict" not in sentence
    assert "left out: 2 claims" in sentence


def test_rulings_tell_claims_with_the_same_words_apart():
    """Armor 3 halves to 1 or 2, which leaves 8 or 7 dice at pool 7."""
    attack = {"attacker": {"weapon": {"bonus": 2, "halves_armor": True}}, "target": OPEN | {"armor": 3}}
    claims = [{"metric": "damage", "at_least": 2.5, "where": {"attacker.pool": n}} for n in (9, 7)]
    sentence = run(attack=attack, sweep={"attacker.pool": [7, 9]}, claims=claims).study("rulings").sentence
    assert sentence.startswith(
        "With “armor halving” read as “round up”, “The mean damage is at least 2.5” (claim 2) fails"
    )


def test_a_label_that_is_a_number_is_not_taken_for_the_value():
    result = run(attack={"target": OPEN}, sweep={"attacker.pool": {1: 3, 2: 6, 3: 9}})
    found = result.study("solve", for_="attacker.pool", target=2)
    assert found.sentence.endswith("It is met at 6 (labelled “2”).")
    assert found.table.nearest.tolist() == [6]
    assert [x for x in result.plot(kind="lines").lines[0].get_xdata() if not math.isnan(x)] == [3, 6, 9]


def test_a_break_even_is_in_the_values_too():
    """3(p + 3)/7 = (p + 5)/3 at a pool of 4."""
    weapons = {"plain": {"bonus": 5}, "again": {"bonus": 3, "again": 8}}
    sweep = {"attacker.weapon": weapons, "attacker.pool": {4: 2, 5: 8}}
    found = run(attack={"target": OPEN}, sweep=sweep).study(
        "break_even", of={"attacker.weapon": "again"}, against={"attacker.weapon": "plain"}
    )
    assert found.table.crossing.tolist() == [4]
    assert "from 2 (labelled “4”) to 3, then they tie at 4, then “again” leads from 5 to 8" in found.sentence


@pytest.mark.parametrize(("armor", "price"), [(14, 9), (60, None), (12, 8)])
def test_a_price_past_a_flat_start(armor, price):
    """With armor 60 the weapon rolls the chance die, as many plain ones do."""
    weapon = {"bonus": 2, "halves_armor": True}
    attack = {"attacker": {"pool": 8, "weapon": weapon}, "target": {"defense": 2, "armor": armor}}
    (row,) = run(attack=attack).study("price").table.itertuples()
    assert row.price == pytest.approx(price) if price else row.note.startswith("several")


def test_a_price_near_the_largest_pool():
    attack = {"attacker": {"pool": 70, "weapon": {"bonus": 0, "again": 8}}, "target": OPEN}
    assert run(attack=attack).study("price").table.price[0] == pytest.approx(70 * 9 / 7 - 70)


def test_a_step_that_the_rules_refuse_is_not_called_no_change():
    result = run(attack={"attacker": {"pool": 100}, "target": {"defense": 2}})
    assert result.study("weights", stats=["attacker.pool", "target.defense"]).sentence == (
        "+1 changes the mean damage by -0.33 for target's Defense. "
        "+1 was not played for attacker's dice pool: 101 is past the limit of 100."
    )
    assert result.study("weights", stats=["attacker.pool"]).sentence.startswith("+1 was not played")


def test_an_option_with_no_rival_is_not_best():
    sweep = {"attacker.weapon": {"weak": {"bonus": 1}, "strong": {"bonus": 5}}, "attacker.pool": "2..6"}
    skip = [{"attacker.weapon": "strong", "attacker.pool": "2..5"}]
    found = run(attack={"target": OPEN}, sweep=sweep, skip=skip).study("best_choice", among="attacker.weapon")
    assert found.table[["attacker.pool", "best"]].to_numpy().tolist() == [[6, "strong"]]
    assert found.sentence == (
        "Of 1 case, judged by the highest mean damage, “strong” is best in 1. "
        "Left out, with only one option to choose: 4 cases. Always best: “strong”. Never best: “weak”."
    )


HALVED = {
    "attacker": {"pool": 7, "weapon": {"bonus": 2, "halves_armor": True}},
    "target": OPEN | {"armor": 3},
}
"""8 dice, or 7 if the armor is rounded up."""


@pytest.mark.parametrize(
    ("claim", "gist"),
    [
        ({"at_least": 2.5}, "A verdict flips under another reading of “armor halving”."),
        ({"at_least": 2}, "No verdict hangs on a ruling."),
        (
            {"at_least": 2.5, "of": {"rulings.armor_halving": "round_down"}},
            "No verdict flips under the readings that were tried. "
            "Not every reading of “armor halving” was tried.",
        ),
    ],
)
def test_a_verdict_may_hang_on_a_ruling_that_is_swept(write, cli, tmp_path, claim, gist):
    sweep = {"rulings.armor_halving": ["round_down", "round_up"]}
    scenario = {
        "ruleset": "starwars",
        "attack": HALVED,
        "sweep": sweep,
        "claims": [{"metric": "damage"} | claim],
    }
    assert cli("report", write(str(scenario))).status == 0
    assert gist in (tmp_path / "reports/question.md").read_text(encoding="utf-8")


def test_a_cliff_is_found_between_two_neighbours():
    """Sixteen troopers are two Groups of eight, and seventeen are three Groups."""
    sides = {
        "a": {"knight": {"from": "jedi_knight", "tactics": {"target": "weakest"}}},
        "b": {"troopers": {"from": "stormtrooper", "group_size": 8}},
    }
    result = run(fight={"sides": sides}, sweep={"troopers.count": [8, 16, 24, 32]}, trials=20_000)
    found = result.study("solve", for_="troopers.count", target="50%")
    assert found.table[["after", "before"]].to_numpy().tolist() == [[16, 17]]
    assert "The result steps over that, from " in found.sentence
    for ax, joined in ((found.plot(), [*range(16, 24)]), (result.plot(), [])):
        xs = ax.lines[0].get_xdata()
        assert xs[:-1][np.diff(xs) > 0].tolist() == joined
        assert not (np.diff(xs) > 1).any()


def test_a_wide_gap_is_narrowed_to_neighbours():
    """1 - 0.7^n passes 90% between 6 and 7 dice."""
    found = run(roll={}, sweep={"dice": [1, 100]}).study("solve", for_="dice", metric="success", target=0.9)
    assert "steps over that, from 88.2% at 6 to 91.8% at 7" in found.sentence


def test_what_is_skipped_or_has_no_values_in_between_is_not_played():
    skipping = run(roll={}, sweep={"dice": "5..8"}, skip=[{"dice": [6, 7]}])
    named = run(roll={}, vary={"dice": {"5": {"dice": 5}, "8": {"dice": 8}}})
    for result in (skipping, named):
        sentence = result.study("solve", for_="dice", metric="success", target=0.9).sentence
        assert sentence.endswith("goes from 83.2% at 5 to 94.2% at 8, and no value in between was played.")


def test_a_share_or_a_mean_that_never_varied_is_not_certain():
    sides = {
        "a": {"lord": {"from": "sith_lord", "health": 900, "armor": 50, "count": 2}},
        "b": {"troopers": {"health": 1, "pool": 0, "initiative": -50}},
    }
    table = run(fight={"sides": sides}, trials=200, method="sampled").table.set_index("metric")
    wilson = 1.959964**2 / (200 + 1.959964**2)
    for name in ("lord.down", "a.any_down"):
        assert table.loc[name, ["value", "low", "high"]].tolist() == pytest.approx([0, 0, wilson])
    assert table.loc["troopers.down", ["low", "high"]].tolist() == pytest.approx([1 - wilson, 1])
    assert table.loc["a.damage_taken", ["value", "low"]].tolist() == [0, 0]
    assert (table.high > table.low).all()


def test_intervals_of_a_rare_mean_cover():
    """The chance die has 1/9 of a success. In 20 trials it has none, one time in eight."""
    rows = [
        run(roll={"dice": 0}, method="sampled", trials=20, seed=seed).table.iloc[0] for seed in range(300)
    ]
    assert sum(row.low <= 1 / 9 <= row.high for row in rows) >= 0.93 * len(rows)


AUDITED = {"attack": {"attacker": {"pool": 2}, "target": OPEN}}


def test_the_audit_holds_a_weapon_to_the_cap_at_the_price_that_it_has():
    """At pool 2, six dice with 8-again are worth 6 × 9/7 plain ones."""
    catalog = {"weapons": {"spear": {"bonus": 4, "again": 8}, "axe": {"bonus": 4}}, "armor": {"shirt": {}}}
    entries = ["spear", "axe", "special_vibro_weapon", "lightsaber", "e_web"]
    result = run(**AUDITED, catalog=catalog)
    found = result.study("matchups", of="attacker.weapon", against="target.weapon", entries=entries)
    assert dict(zip(found.table.entry, found.table.audit, strict=True)) == dict.fromkeys(entries, "") | {
        "spear": "above the cap",
        "axe": "not far stronger",
    }
    assert "Above the cap of +4, among your own entries: “spear” is worth a plain +5.7." in found.sentence
    assert "The scores give nothing for “automatic” on e web: every shot is a single one" in found.sentence


def test_automatic_fire_is_not_called_uncounted_where_it_counts():
    attack = {"attacker": {"pool": 6, "weapon": "e_web"}, "target": OPEN}
    assert "nothing for “automatic”" in run(attack=attack).study("price").sentence
    assert "automatic" not in run(attack=attack | {"fire": "burst"}).study("price").sentence


def test_an_audit_that_could_not_flag_does_not_clear():
    result = run(attack={"attacker": {"pool": 9}, "target": OPEN}, catalog={"weapons": {"axe": {"bonus": 3}}})
    entries = ["axe", "vibro_weapon", "lightsaber"]
    found = result.study("matchups", section="weapons", metric="hit", entries=entries)
    assert found.table.query("entry == 'axe'").audit.item() == "not judged"


def test_sampled_ranks_run_as_in_sport():
    weapons = {f"w{n}": {"bonus": n // 3, "again": 10 - n % 3} for n in range(18)}
    result = run(**AUDITED, catalog={"weapons": weapons}, method="sampled", trials=150)
    ranks = result.study("matchups", of="attacker.weapon", against="target.armor").table["rank"].tolist()
    assert 3 < len(set(ranks)) < len(ranks)
    assert ranks == [ranks.index(rank) + 1 for rank in ranks]


def test_the_dead_are_told_from_the_dying(write, cli):
    scenario = {"ruleset": "witcher", "fight": {"sides": {"a": {"hero": "witcher"}, "b": {"foe": "bandit"}}}}
    assert "still dying" in cli("run", write(str(scenario)), "--trials", 100).out
    assert "still dying" in " ".join(run(scenario, trials=100).plot("foe.dead").get_xlabel().split())


def test_weights_tell_the_case_in_which_the_stats_matter_most():
    """One more point moves a d6 only where the roll can go either way."""
    roll = {"let": {"skill": 0, "goal": 3}, "ask": "d6 + skill >= goal"}
    study = {"kind": "weights", "stats": ["skill"]}
    (found,) = run(ruleset="dice", roll=roll, sweep={"goal": [-9, -5, 4, 20, 30]}, studies=[study]).studies
    assert found.sentence.startswith("With the goal at 4, +1 changes the chance of success by +16.7 points")
