"""A file's errors are told together."""

import pytest

import tenagain


def lines_of(file):
    with pytest.raises(tenagain.InputError) as refusal:
        tenagain.load(file)
    return [(error.place.file, error.place.line) for error in refusal.value.errors], str(refusal.value)


def test_those_of_a_scenario(write, cli):
    file = write("""
        ruleset: starwars
        titel: Mine
        rulings: {knockuot: at_once}
        run: {trials: many}
        attack:
          attacker: {pool: seven, weapon: light_sword}
          target:
            defence: -3
            helth: 7
        sweep:
          target.armr: 0..3
        claims:
          - {metric: damage, at_mots: 3}
        studies:
          - {kind: prize}
    """)
    places, _ = lines_of(file)
    assert [line for _, line in places] == [2, 3, 4, 6, 6, 8, 9, 11, 13, 15]
    done = cli("run", file)
    assert done.status == 2 and [line[:20] for line in done.err.splitlines()] == ["error: question.yaml"] * 10


def test_those_of_several_values_claims_and_parts(write):
    file = write("""
        ruleset: starwars
        parts:
          one:
            attack: {attacker: {pool: 5}}
            sweep:
              attacker.weapon:
                - light_sword
                - e_web
                - blaster_gun
          two:
            roll: {dice: 3}
            claims:
              - {metric: sucess, at_most: 1}
              - {metric: success}
    """)
    assert [line for _, line in lines_of(file)[0]] == [7, 9, 13, 14]


def test_those_of_a_table_up_to_twenty(write):
    file = write("ruleset: starwars\ncatalog: gear.csv\nroll: {dice: 1}\n")
    write("name,bonus,again\nA,x1,9\nB,1,7\nB,1,9\n,2,9\nE,1,9\n", "gear.csv")
    assert lines_of(file)[0] == [("gear.csv", line) for line in (2, 3, 4, 5)]
    write("name,bonus,again\n" + "".join(f"W{n},1,7\n" for n in range(500)), "gear.csv")
    *errors, last = lines_of(file)[1].splitlines()
    assert len(errors) == 20 and last == "These are the first 20 errors. There are more."


def test_a_misspelt_key_is_not_also_missing(write):
    assert len(lines_of(write("ruleset: witcher\nattack: {attacker: {weapon: {damge: 2d6}}}\n"))[0]) == 1
