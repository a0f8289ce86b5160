"""Each refusal exits 2 and names the file, the line and the cause."""

import pytest

from tenagain.files.forms import bounds_of, fields_by_key
from tenagain.rulesets import find_ruleset
from tenagain.scenario.key_paths import keys_under

ROLL = "ruleset: starwars\nroll: {dice: 3}\n"
ATTACK = "ruleset: starwars\nattack:\n  attacker: {pool: 5}\n"
SWEPT = ROLL + "sweep: {again: {plain: 10, good: 8}}\n"
BOMB = "a0: &a0 [xxxxxxxxxx]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 10}]\n" for n in range(9))

CASES = [
    (f"```yaml\n{ROLL}```", 1, "pasted between lines of ```"),
    (ROLL + "titel: x", 3, "Did you mean 'title'?"),
    ("rulset: starwars\nroll: {dice: 3}", 1, "Did you mean 'ruleset'?"),
    ("ruleset: star trek\nroll: {dice: 3}", 1, "Choose from dice, fifth_edition, last_ditch, pig, starwars"),
    ("ruleset: star wras\nroll: {dice: 3}", 1, "Did you mean 'starwars'?"),
    (ATTACK + "  target:\n    luck: 2", 5, "unknown key 'luck'. Choose from"),
    ("roll: {dice: 3}", 1, "'ruleset' is missing"),
    ("ruleset: starwars", 1, "exactly one of"),
    (ROLL + "blast: {}", 3, "use 'parts'"),
    (ROLL + "roll: {dice: 4}", 3, "repeated from line 2"),
    (ROLL + "format: 2\nnovelty: 1", 3, "Upgrade"),
    ("ruleset: starwars\nroll:\n  again: 9", 2, "'dice' is missing"),
    ("ruleset: starwars\nroll:\n  dice: many", 3, "expected a whole number, not 'many'"),
    ("ruleset: starwars\nroll:\n  dice: true", 3, "expected a whole number"),
    ("ruleset: starwars\nroll:\n  dice: 101", 3, "limit of 100"),
    ("ruleset: starwars\nroll:\n  dice: 3\n  again: 7", 4, "10, 9, 8 or none"),
    (ATTACK + "  target:\n    armor:\n      rating: 1\n\tweapon: e_web", 7, "depends on a tab's width"),
    (ROLL + "run: {precision: 0,5%}", 3, "'0,5%' is cut in two. If it is one number, put it in quotes"),
    (ROLL + "sweep:\n  dice: [0,5, 1,5]", 4, "'0,5' is cut in two"),
    (ROLL + "claims:\n- metric: success\n  at_most: [0,5]", 5, "a decimal comma needs quotes"),
    (ROLL + "claims:\n- metric: successes\n  at_most: 1,250", 5, "'1,250' may be 1.25 or 1250"),
    (ATTACK + "  target: {health: 1.000}", 4, "'1.000' may be 1 or 1000"),
    (ROLL + "sweep:\n  dice: 10,100", 4, "a list such as [1, 5]"),
    ("ruleset: starwars\nroll: {dice: 2-12}", 2, "go under 'sweep'"),
    (ATTACK + "  target: {defense: 1, Defence: 2}", 4, "'Defence' repeats 'defense'"),
    (ATTACK + '  mode: "\\ud800"', 4, "half of an escaped character"),
    (SWEPT + "claims:\n- {metric: success, about: 50%, within: 1}", 5, "Did you mean 1%?"),
    (ROLL + "Roll: {dice: 4}", 3, "'Roll' repeats 'roll'"),
    (ROLL + "sweep:\n  dice: [1]\n  Dice: [2]", 5, "both set 'dice'"),
    ("title: Why: this\n" + ROLL, 1, "quotes"),
    ("", 1, "expected a scenario"),
    (ROLL + "---\n" + ROLL, 4, "second YAML document"),
    (ROLL + "title: !!python/object:os.system x", 3, "tag"),
    (ROLL + "title: &me [*me]", 3, "anchor"),
    (ROLL + "title: " + "[" * 40 + "]" * 40, 3, "limit of 32"),
    (BOMB, 6, "aliases are expanded"),
    (ATTACK + "  target:\n    Defnse: 2", 5, "Did you mean 'defense'?"),
    (ATTACK + "  target:\n    weapon: litesaber", 5, "Did you mean 'lightsaber'?"),
    (ATTACK + "  target:\n    armor:\n      from: batle", 6, "Did you mean 'battle'?"),
    (ATTACK + "  target:\n    armor: -1", 5, "the least is 0"),
    (ATTACK + "  mode: dual", 4, "Did you mean 'duel'?"),
    (ATTACK + "  fire: full_auto", 4, "needs an automatic weapon"),
    (ATTACK + "  mode: deflect", 4, "only a shot"),
    (ATTACK + "  modifier: 96", 3, "101 dice"),
    (ATTACK + "rulings:\n  dual_armor: weapon_dice", 5, "Did you mean 'duel_armor'?"),
    (ATTACK + "rulings:\n  duel_armor: weapon_die", 5, "Did you mean 'weapon_dice'?"),
    (ATTACK + "sweep:\n  attacker.pol: 1..3", 5, "Did you mean 'pool'?"),
    (ATTACK + "sweep:\n  attacker.pool.size: 1..3", 5, "leads nowhere"),
    (ATTACK + "sweep:\n  duel_armor: [weapon_dice]", 5, "Did you mean 'rulings.duel_armor'?"),
    (ATTACK + "sweep:\n  attacker.weapon: {bonus: 4, again: 8}", 5, "{my label: {bonus: 4, again: 8}}"),
    (ATTACK + "sweep:\n  attacker.weapon:\n    a: {bonus: 1}\n    b: {bonsu: 2}", 7, "Did you mean 'bonus'?"),
    (ATTACK + "sweep:\n  attacker.weapon:\n    - e_web\n    - f_web", 7, "Did you mean 'e_web'?"),
    (ROLL + "sweep:\n  dice: 5..2", 4, "backwards"),
    (ROLL + "sweep:\n  dice: []", 4, "no values"),
    (ROLL + "sweep:\n  dice: [1..3, 2]", 4, "repeated"),
    (ROLL + "sweep:\n  dice: 1..99999999999999999999", 4, "100,000 sweep points"),
    (
        ATTACK + "sweep:\n  modifier: 1..90\n  target.armor: 1..90\n  target.health: 1..90",
        7,
        "729,000 points",
    ),
    (ROLL + "sweep: {dice: [1]}\nvary:\n  size: {big: {dice: 9}}", 5, "both set 'dice'"),
    (ROLL + "vary:\n  value: {a: {dice: 9}}", 4, "column of the results"),
    (ROLL + "vary:\n  success: {a: {dice: 9}}", 4, "is a metric"),
    (SWEPT + "skip: [{again: [plain, good]}]", 4, "removes every point"),
    (SWEPT + "claims:\n- metric: sucess\n  at_most: 1", 5, "Did you mean 'success'?"),
    (SWEPT + "claims:\n- metric: success\n  at_most: {again: god}", 6, "Did you mean 'good'?"),
    (SWEPT + "claims:\n- metric: success\n  at_most: {agian: good}", 6, "Did you mean 'again'?"),
    (
        SWEPT + "claims:\n- {metric: success, of: {again: good}, where: {again: plain}, at_most: 1}",
        5,
        "selects nothing",
    ),
    (SWEPT + "claims:\n- {metric: success, at_most: 25}", 5, "Did you mean 25%?"),
    (SWEPT + "claims:\n- {metric: successes, at_most: 25%}", 5, "plain number"),
    (SWEPT + "claims:\n- {metric: success, about: 25%}", 5, "needs 'within'"),
    (SWEPT + "claims:\n- {metric: success, at_most: 1, at_least: 0}", 5, "exactly one"),
    (SWEPT + "plots:\n- {kind: line}", 5, "Did you mean 'lines'?"),
    (SWEPT + "plots:\n- {kind: heatmap}", 5, "2 or more axes"),
    (SWEPT + "studies:\n- {kind: price}", 5, "needs a weapon"),
    (ROLL + "run:\n  trials: 10000000001", 4, "limit of 10,000,000,000"),
    (ROLL + "run:\n  precision: 5", 4, "0.5%"),
    (ROLL + "catalog:\n  explosives:\n    g: {from: small_grenade, near_radius: 9}", 5, "far radius"),
    ("Ruleset: starwars\nROLL:\n  Again: 9\n  Dice: 2,5", 4, "whole number, not '2,5'"),
    (ROLL + "catalog: missing.yaml", 3, "missing.yaml"),
    (ROLL + "catalog:\n  weapon: {}", 4, "Did you mean 'weapons'?"),
    (ROLL + "catalog:\n  weapons:\n    Big Gun: {}\n    big-gun: {}", 6, "repeats 'Big Gun'"),
    (ROLL + "catalog:\n  weapons:\n    a: {from: b}\n    b: {from: a}", 5, "circle"),
    (ROLL + "catalog:\n  weapons:\n    unused:\n      bonus: big", 6, "whole number"),
    ("ruleset: starwars\nparts: {a: {roll: {dice: 1}}}\nclaims: []", 3, "inside a part"),
]


@pytest.mark.parametrize(("text", "line", "cause"), CASES, ids=[cause for *_, cause in CASES])
def test_refusal(write, cli, text, line, cause):
    done = cli("run", write(text))
    assert (done.status, done.out) == (2, "")
    assert done.err.startswith(f"error: question.yaml:{line}: ")
    assert cause in done.err


def test_a_catalog_file_is_blamed_for_its_own_mistake(write, cli):
    write("weapons:\n  stick:\n    agian: 9", "gear.yaml")
    assert cli("run", write(ROLL + "catalog: gear.yaml")).err.startswith("error: gear.yaml:3: ")


def test_files_that_cannot_be_read(write, cli, tmp_path):
    assert "1 MiB" in cli("run", write(ROLL + "#" * 2**20)).err
    assert "Did you mean 'question.yaml'?" in cli("run", "questoin.yaml").err
    (tmp_path / "cut.yaml").write_bytes(ROLL.encode("utf-16")[:-1])
    assert "starts as UTF-16-LE, but is damaged" in cli("run", "cut.yaml").err
    (tmp_path / "word.yaml").write_bytes(b"PK\x03\x04")
    assert "office document" in cli("run", "word.yaml").err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--set", "dise=3"], "Did you mean 'dice'?"),
        (["--set", "dice"], "PATH=VALUE"),
        (["--set", "dice=many"], "--set dice=many: roll.dice: expected a whole number"),
        (["--trials", "0"], "the least is 1"),
        (["--method", "exakt"], "Did you mean 'exact'?"),
        (["--workers", "0"], "from 1 to"),
        (["--part", "a"], "no parts"),
    ],
)
def test_bad_flags(write, cli, flags, cause):
    done = cli("run", write(ROLL), *flags)
    assert done.status == 2
    assert cause in done.err


def forms_within(kind):
    if isinstance(kind, type):
        yield kind
    for inner in keys_under(kind).values():
        yield from forms_within(inner)


@pytest.mark.parametrize("ruleset", ["starwars", "witcher"])
def test_every_whole_number_has_both_bounds(ruleset):
    """Kernels check no index, so a field without bounds could read past a table."""

    forms = {form for block in find_ruleset(ruleset).experiments.values() for form in forms_within(block)}
    whole = [
        (form, key)
        for form in forms
        for key, field in fields_by_key(form).items()
        if "Strict(" in repr(field)
        and "bool" not in repr(field.annotation)
        and "dict" not in repr(field.annotation)
    ]
    assert len(whole) > 50
    assert [field for field in whole if not bounds_of(*field)] == []
