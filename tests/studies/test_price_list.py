"""Costs beside worth. With a pool of 6, a plain bonus b deals (6 + b) / 3 on average."""

import pytest

import tenagain
from asking import run


def priced(costs, path="attacker.weapon", **keys):
    weapons = {name: {"bonus": bonus, "cost": cost} for name, (bonus, cost) in costs.items()}
    scenario = {
        "catalog": {"weapons": weapons},
        "attack": {"attacker": {"pool": 6}, "target": {"defense": 0}},
    }
    return run(**scenario | {"sweep": {path: "mine"}, "studies": {"kind": "price"}} | keys).studies[0]


FAIR = {"knife": (1, 10), "sword": (2, 20), "axe": (3, 30), "maul": (4, 40)}


def test_one_bargain_makes_no_rip_offs():
    found = priced(FAIR | {"relic": (5, 5)})
    assert found.table["deal"].tolist() == ["", "", "", "", "bargain"]
    assert found.table["cost"].tolist() == [10, 20, 30, 40, 5]
    assert found.table["worth"].tolist() == pytest.approx([(6 + bonus) / 3 for bonus in (1, 2, 3, 4, 5)])
    assert (
        found.sentence
        == "“relic” is a bargain: it costs 5 and its mean damage is 3.67, while “maul” costs 40 for 3.33."
    )


def test_a_rip_off_and_a_list_in_order():
    assert priced(FAIR | {"toy": (0, "99 credits")}).table["deal"].tolist() == ["", "", "", "", "rip-off"]
    assert "the costs are in order" in priced(FAIR).sentence


def test_armor_is_better_when_less_gets_through():
    armor = {
        "rags": {"rating": 1, "cost": "•••"},
        "mail": {"rating": 2, "cost": "•"},
        "plate": {"rating": 3, "cost": "••"},
    }
    found = priced({}, "target.armor", catalog={"armor": armor})
    assert found.table["deal"].tolist() == ["rip-off", "", ""]
    assert found.table["price"].tolist() == pytest.approx([1, 2, 3])


def test_all_and_mine():
    def swept(word, **weapons):
        scenario = {
            "ruleset": "starwars",
            "catalog": {"weapons": weapons},
            "attack": {"attacker": {"pool": 6}},
        }
        return run(scenario | {"sweep": {"attacker.weapon": word}}).wide()["attacker.weapon"].tolist()

    assert swept("all", pike={"bonus": 1}) == [*tenagain.catalog("starwars", "weapons")["name"], "pike"]
    assert swept(["mine", "lightsaber"], pike={"bonus": 1}) == ["pike", "lightsaber"]
    assert swept("mine", mine={"bonus": 1}, pike={"bonus": 1}) == ["mine"]
    with pytest.raises(tenagain.InputError, match="the catalog has none"):
        swept("mine")


def test_markdown_for_a_book(write, cli):
    write(
        "Type,Damage,Cost,Special,Skill\nAxe | big,3 (L),••,9 again,weaponry\nRod,2 (B),•,heavy,weaponry\n",
        "gear.csv",
    )
    file = write("""
        ruleset: starwars
        catalog: gear.csv
        attack: {attacker: {pool: 6}, target: {defense: 0}}
        sweep: {attacker.weapon: mine}
        studies: {kind: price}
    """)
    lines = cli("run", file, "--format", "markdown").out.splitlines()
    assert (
        "| Name | Bonus | Damage | Again | Skill | Effects | Cost | Mean damage | Worth in plain bonus dice |"
        in lines
    )
    assert "| Axe \\| big | 3 | lethal | 9 | weaponry |  | •• | 3.38 | +4.1 |" in lines
