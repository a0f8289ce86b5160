"""Every shipped scenario, saved and typed in other ways, must ask what the clean file asks."""

import re
from functools import cache

import pytest

import tenagain
from asking import SHIPPED, run, values
from tenagain.common.errors import NOWHERE
from tenagain.files.builtin import other_names
from tenagain.files.text import read_text
from tenagain.rulesets import find_ruleset
from tenagain.scenario.loading import read_source

PROSE = re.compile(r"\s*(- )?(title|description|says|#)")


def outside_prose(change):
    """Lines with a key, but for those that hold sentences."""

    def changed(text):
        lines, prose_depth = [], None
        for line in text.split("\n"):
            depth = len(line) - len(line.lstrip())
            if prose_depth is None or (line and depth <= prose_depth):
                prose_depth = depth if re.search(r": [>|]-?$", line) else None
                line = line if PROSE.match(line) else change(line)
            lines.append(line)
        return "\n".join(lines)

    return changed


def replacing(pattern, new):
    return outside_prose(lambda line: re.sub(pattern, new, line))


def with_spaces_and_hyphens(line):
    """But for formulas and scripts, where a name needs its underscores."""
    if re.search(r"value - |\bme\.", line):
        return line
    return re.sub(r"(?<=[a-z])_(?=[a-z])", lambda found: " -"[found.start() % 2], line)


def with_tabs(width):
    return lambda text: re.sub(r"(?m)^ +", lambda found: found[0].replace(" " * width, "\t"), text)


SAVED = {
    "byte-order mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "a tab for 2 spaces": with_tabs(2),
    "a tab for 4 spaces": with_tabs(4),
    "a tab for 8 spaces": with_tabs(8),
    "a tab after each colon": replacing(": ", ":\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "curly quotes": replacing(r'"([^"]*)"', r"“\1”"),
    "Czech quotes": replacing(r"(ruleset|metric|kind): ([\w. ]+)", r"\1: „\2“"),
    "dashes for items": replacing(r"^( *)- ", r"\1– "),
}
TYPED = {
    "capitals": outside_prose(str.upper),
    "spaces and hyphens": outside_prose(with_spaces_and_hyphens),
    "British": outside_prose(lambda line: line.replace("armor", "armour").replace("defense", "defence")),
    "numbers": lambda text: outside_prose(
        lambda line: re.sub(
            r"(?<=[ \[])-(?=\d)",
            "−",
            re.sub(r"(\d)\.\.(\d)", r"\1-\2", re.sub(r"(\d)\.(\d)%", r'"\1,\2 %"', line))
            .replace("again: 9", "again: 9-again")
            .replace("bonus: 4", "bonus: +4")
            .replace("0%", "0 %"),
        )
    )(text),
    "the articles' names": outside_prose(
        lambda line: re.sub(
            r"(?<=from: )(stormtrooper|bandit|witcher)\b|(?<=: )(heavy_blaster_rifle|battle)$",
            lambda found: {
                "stormtrooper": "stormtropeři",
                "bandit": "Bandita",
                "witcher": "vaják",
                "battle": "bitevni",
                "heavy_blaster_rifle": "Těžká blasterová puška",
            }[found[0]],
            line,
        )
    ),
}


@cache
def tree_of(file):
    return read_source(file).tree


def question_of(file):
    """All that the results follow from."""
    scenario = tenagain.load(file)
    return [
        (
            [(setup.slim().packed, setup.tables.digest) for setup in part.points.kept],
            [(one.left.tolist(), one.points, one.number, one.within, one.expect) for one in part.claims],
            dict(part.settings),
            [kind for kind, _ in plans],
        )
        for part, plans in zip(scenario._checked.question.parts, scenario._checked.plans, strict=True)
    ]


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.slow
def test_the_shipped_scenarios_as_saved(way, tmp_path):
    changed = 0
    for clean in SHIPPED:
        text = clean.read_text(encoding="utf-8")
        if (saved := SAVED[way](text)) != text:
            changed += 1
            (tmp_path / clean.name).write_bytes(saved if isinstance(saved, bytes) else saved.encode())
            assert tree_of(tmp_path / clean.name) == tree_of(clean), clean.name
    assert changed


@pytest.mark.slow
@pytest.mark.thorough
def test_the_shipped_scenarios_as_typed(tmp_path):
    """Setting them up takes long, so each is typed in all these ways at once."""
    used = set()
    for clean in SHIPPED:
        text = clean.read_text(encoding="utf-8")
        for way in reversed(TYPED):
            before, text = text, TYPED[way](text)
            used |= {way} if text != before else set()
        (tmp_path / clean.name).write_text(text, encoding="utf-8")
        assert question_of(tmp_path / clean.name) == question_of(clean), clean.name
    assert used == {*TYPED}


@pytest.mark.parametrize(
    ("page", "title"),
    [
        (1250, "Těžká puška – „příští“ kolo"),
        (1250, "A duplán szőtt zeke és az ököl"),
        (1252, "Größe, “Übermacht” – 3 × 4"),
        (1252, "Épée à deux mains, très sûre"),
        (1251, "Ведьмак против бандитов"),
    ],
)
def test_windows_code_pages(tmp_path, page, title):
    text = f"title: {title}\nruleset: starwars\nroll: {{dice: 1}}"
    (tmp_path / "q.yaml").write_bytes(text.encode(f"cp{page}"))
    assert tenagain.load(tmp_path / "q.yaml").title == title
    (warning,) = run(tmp_path / "q.yaml").warnings
    assert f"q.yaml is not UTF-8, and was read as Windows-{page}." in warning


@pytest.mark.parametrize(
    "name",
    [
        "meč",
        "světelný meč",
        "těžká puška",
        "běžný granát",
        "šoková zbraň",
        "vas hosszúkard",
        "ököl",
        "szőtt zeke",
    ],
)
def test_czech_and_hungarian_names_in_a_catalog(tmp_path, name):
    (tmp_path / "gear.csv").write_bytes(f"name;bonus\n{name};3".encode("cp1250"))
    attack = {"attacker": {"pool": 3, "weapon": name}, "target": {"defense": 0}}
    assert values(catalog=tmp_path / "gear.csv", attack=attack)["damage"] == pytest.approx(6 / 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        "name,bonus",
        "name\né",
        "BM weapons\nname,bonus\nmeč,1",
        "title: Ведьмак 🎲",
        "# x\n" * 60_000 + "title: meč",
    ],
    ids=["ASCII", "short", "like a bitmap", "Cyrillic", "one late accent"],
)
def test_unicode_needs_no_warning(tmp_path, encoding, text):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file") == (text, ())


def test_a_late_accent_in_a_code_page_is_noticed(tmp_path):
    (tmp_path / "file").write_bytes(("# x\n" * 250_000 + "title: Größe").encode("cp1252"))
    text, (warning,) = read_text(tmp_path / "file")
    assert (text[-5:], "was read as Windows-125" in warning) == ("Größe", True)


def test_a_czech_file_from_notepad_gives_the_known_value(tmp_path):
    text = "RULESET: Star Wars\r\nAttack:\r\n\tAttacker: {Pool: + 7, Weapon: Světelný meč}\r\n"
    text += "\tTarget: {Defence: '2'}"
    (tmp_path / "q.yaml").write_bytes(text.encode("cp1250"))
    assert run(tmp_path / "q.yaml").wide()["damage"][0] == pytest.approx((7 + 5 - 2) * 0.3 / 0.7)


def test_quotes_and_dashes_in_prose_stay(write):
    prose = "title: “Strong” beats “fast”\ndescription: |\n  – one, “two”, three\n"
    scenario = tenagain.load(write(prose + "ruleset: starwars\nroll: {dice: 1}"))
    assert (scenario.title, scenario.description) == ("“Strong” beats “fast”", "– one, “two”, three\n")


@pytest.mark.parametrize(
    ("written", "dice"),
    [("2-4", [2, 3, 4]), ("2 – 4", [2, 3, 4]), ("−1…1", [-1, 0, 1]), ("-2--1", [-2, -1]),
     ("[1,2,3]", [1, 2, 3]), ("[1,5]", [1, 5]), ("1 to 2", [1, 2])],
)  # fmt: skip
def test_ranges_and_lists(write, written, dice):
    assert run(write(f"ruleset: starwars\nroll:\nsweep:\n  dice: {written}")).wide()["dice"].tolist() == dice


@pytest.mark.parametrize("trials", ["20,000", "20 000", "20.000", "2e4", "'20000'"])
def test_thousands(write, trials):
    text = f"ruleset: starwars\nroll: {{dice: 1}}\nrun:\n  method: sampled\n  trials: {trials}"
    assert set(run(write(text)).table["trials"]) == {20_000}


@pytest.mark.parametrize("redefined", ["lightsaber", "Světelný meč"])
def test_the_users_entry_wins_under_each_of_its_names(redefined):
    catalog = {"weapons": {redefined: {"from": "lightsaber", "bonus": 3, "again": 10}}}
    for attacker in ({"weapon": "svetelny mec"}, {"weapon": "lightsaber"}, {"from": "padawan"}):
        attack = {"attacker": {"pool": 3, **attacker}, "target": {"defense": 0}}
        assert values(catalog=catalog, attack=attack)["damage"] == pytest.approx(6 / 3)


def test_a_minus_in_a_name_is_no_hyphen():
    catalog = {"weapons": {"axe 1": {"bonus": 1}, "axe -1": {"bonus": -1}}}
    attack, sweep = (
        {"attacker": {"pool": 4}, "target": {"defense": 0}},
        {"attacker.weapon": ["Axe-1", "AXE −1"]},
    )
    assert run(catalog=catalog, attack=attack, sweep=sweep).wide()["damage"].tolist() == pytest.approx(
        [5 / 3, 1]
    )


def test_a_skill_that_is_typed_as_a_base_is_doubted():
    attack = {"attacker": "bandit", "target": {"ref": 7, "dodge": 4}}
    assert "'skills.dodge'" in run(ruleset="witcher", attack=attack, trials=1).warnings[0]


def test_an_unknown_name_mentions_a_guessed_code_page(tmp_path):
    (tmp_path / "gear.csv").write_bytes("name;bonus\nGröße;3".encode("cp1252"))
    with pytest.raises(tenagain.InputError, match=r"unknown weapon 'meč'.*read as Windows-125"):
        run(catalog=tmp_path / "gear.csv", attack={"attacker": {"weapon": "meč"}})


@pytest.mark.parametrize("game", ["starwars", "witcher"])
def test_built_in_entries_and_their_other_names_are_sound(game):
    ruleset = find_ruleset(game)
    catalog, others = ruleset.catalog, other_names(ruleset.folder)
    for section, form in catalog.forms.items():
        assert all(form.read(name, NOWHERE, catalog).source for name in catalog.names(section))
    assert len(others) > 5
    assert all(name in catalog.names(section) for (section, _), name in others.items())
