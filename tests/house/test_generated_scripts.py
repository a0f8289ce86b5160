"""Seeded, generated scripts. Each is refused in words or runs, and all three kinds of dice agree on it."""

import random

import pytest

from asking import setup_of
from same_dice import assert_a_batch_is_its_trials
from tenagain import InputError
from tenagain.dice.streams import key_of
from tenagain.engine.exact.solving import solve_exactly
from tenagain.engine.play import sample

TRIALS = 30_000
STATES = {
    "starwars": (["boxes_left", "willpower_left", "defense"], ["willpower_left"], "attack_pool"),
    "witcher": (
        ["hp_left", "sta_left", "prone"],
        ["sta_left", "prone", "stunned", "staggered", "bleeding"],
        "attack_base",
    ),
}
EVENTS = ["fight_start", "round_start", "turn_start", "turn_end", "round_end", "falls", "down_turn"]
OF_ATTACKS = ["hits", "misses", "is_hit", "is_missed", "fells"]


class Writer:
    def __init__(self, game, seed, small=False):
        """A `small` writer keeps every number bounded and rolls little, for exact answers."""
        self.rng, self.small, self.count = random.Random(seed), small, 0
        self.reads, self.changes, self.step = STATES[game]

    def number(self, fighters, names, depth=0):
        pick, who = self.rng.choice, self.rng.choice(fighters)
        plain = [
            str(self.rng.randint(0, 3)),
            f"{who}.{pick([*self.reads, 'luck', 'hot', 'down', 'full.luck', 'team.fury'])}",
        ]
        plain += [*names, "enemies", f"({who} = {pick(fighters)})", "hero.luck", "d2" if self.small else "d6"]
        if depth == 2 or self.rng.random() < 0.5:
            return pick(plain)
        one, other = (self.number(fighters, names, depth + 1) for _ in range(2))
        return pick(
            [
                f"({one} + {other})",
                f"({one} - {other})",
                f"({one} > {other})",
                f"min({one}, {other})",
                f"{one} / 2",
                f"{who}.half({one})",
                "choose(press)",
            ]
        )

    def lines(self, fighters, names=(), depth=0, verbs=True, in_loop=False):
        names = [*names]
        for _ in range(self.rng.randint(1, 3)):
            who, number, self.count = self.rng.choice(fighters), self.number(fighters, names), self.count + 1
            bounded = f"max(0, min(2, {number}))"
            kind = self.rng.choice(["plain"] * 3 + ["let", "if", "for", "count"] * (depth < 2))
            if kind == "plain":
                plain = [
                    f"{who}.{name} = {bounded}"
                    for name in ("luck", "hot", "dazed", "team.fury", *self.changes)
                ]
                plain += [f"tally n += {bounded}", f"{who}.hot -= 1", "end turn", *["stop"] * in_loop]
                plain += [f"attack({who})", f"hurt({who}, {bounded})", f"heal({who}, {bounded})"] * 2 * verbs
                yield self.rng.choice(plain)
            elif kind == "let":
                yield f"let x{self.count} = {number}"
                names.append(f"x{self.count}")
            else:
                name, group = f"y{self.count}", self.rng.choice(["enemies", "allies", "fallen"])
                heads = {"if": f"if {number} > 0:", "for": f"for {name} in {group} limit {bounded}:"}
                yield heads.get(kind, f"for {name} in 1..{bounded}:")
                inside = [*fighters, name] if kind == "for" else fighters
                yield from (
                    f"  {line}"
                    for line in self.lines(inside, names, depth + 1, verbs, in_loop or kind != "if")
                )

    def script(self, *fighters, verbs=True):
        return "\n".join(self.lines(["me", *fighters], verbs=verbs))

    def rules(self):
        rng, many = self.rng, 1 if self.small else 3
        action = {"target": rng.choice(["enemy", "ally", "fallen"]), "do": self.script("target")}
        return {
            "team": {"fury": 1},
            "choices": {"press": "me.luck > target.luck"},
            "moves": {"half(x)": "if x > 1: return x / 2\nreturn me.luck"},
            "conditions": {
                "hot": {"ends": rng.choice(["start", "end", "never"]), "rules": {self.step: "value - 1"}},
                "dazed": {"skips_turn": True},
            },
            "actions": {
                "free": {"cost": 0, "needs": "me.luck = 2", "do": "me.luck = 0\n" + self.script()},
                "act": action | {"when": f"{self.number(['me', 'target'], [])} > 1"},
            },
            "triggers": {event: self.script() for event in rng.sample(EVENTS, many)}
            | {event: self.script("other") for event in rng.sample(OF_ATTACKS, many)},
            "damage_taken": {"do": self.script("attacker", "target", verbs=False)},
            "initiative": {"every": rng.choice(["fight", "round"]), "by": rng.choice(["side", "fighter"])},
        }


def scenario(game, seed):
    rules = Writer(game, seed).rules()
    hero, foe = ("padawan", "stormtrooper") if game == "starwars" else ("witcher", "bandit")
    party = {"hero": {"from": hero, "numbers": {"luck": 2}}, "friend": foe}
    enemies = {"foes": {"from": foe, "count": 2, "flees": "me.hot > 1"}, "late": {"from": foe, "arrives": 2}}
    if game == "starwars":
        enemies |= {"squad": {"from": foe, "count": 3, "group_size": 3, "grenades": {"standard_grenade": 1}}}
        enemies |= {"chief": {"from": foe, "inside": "squad"}}
    keys = {"max_rounds": 4, "distance": seed % 2 * 12}
    if seed % 3:
        return {"ruleset": game, "rules": rules, "fight": {"sides": {"a": party, "b": enemies}} | keys}
    fights = {"one": {"enemies": {"weak": {}}} | keys, "two": {"enemies": enemies} | keys}
    return {"ruleset": game, "rules": rules, "day": {"party": party, "fights": fights}}


@pytest.mark.parametrize("game", STATES)
@pytest.mark.slow
def test_compiled_trials_are_the_narrated_ones(game):
    """A trace works on Python's own lists, so an index outside them would raise."""
    ran = 0
    for seed in range(30):
        setup = setup_of(**scenario(game, seed))
        try:
            sample(setup, key_of(5), 0, 200)
        except InputError as error:
            assert "takes one turn past the limit" in error.cause
        else:
            assert_a_batch_is_its_trials(setup, 2)
            ran += 1
    assert ran >= 20


@pytest.mark.slow
def test_exact_and_sampled_agree():
    small, solved = {"health": 2, "pool": 2, "defense": 0, "willpower": 1, "weapon": {"bonus": 0}}, 0
    for seed in range(12):
        rules = Writer("starwars", seed, small=True).rules() | {"again_from": 11, "initiative_die": 2}
        sides = {"a": {"hero": small | {"numbers": {"luck": 2}}}, "b": {"foe": small}}
        setup = setup_of(rules=rules, fight={"sides": sides, "max_rounds": 3})
        try:
            exact, sampled = solve_exactly(setup, 10**8), sample(setup, key_of(1), 0, TRIALS)
        except InputError as error:
            assert "takes one turn past the limit" in error.cause
            continue
        solved += exact is not None
        for metric in setup.metrics if exact else ():
            mean, square = (totals[metric.column] / TRIALS for totals in (sampled.sums, sampled.squares))
            error = (max(square - mean**2, 1 / TRIALS) / TRIALS) ** 0.5
            assert exact.sums[metric.column] == pytest.approx(mean, abs=5 * error), (seed, metric.name)
    assert solved >= 8


def test_a_mangled_script_is_refused_in_words_or_runs():
    rng, accepted = random.Random(0), 0
    junk = [
        *":=()[].,#\n\t-+*/<>!\"'é",
        "  ",
        "..",
        "if ",
        "else",
        " in ",
        "me",
        "d",
        "999999999999",
        "end turn",
        "",
    ]
    for seed in range(600):
        writer = Writer("starwars", seed)
        text = writer.script("other")
        place = rng.randrange(len(text))
        text = text[:place] + rng.choice(junk) + text[place + rng.randrange(3) :]
        rules = {
            "team": {"fury": 1}, "choices": {"press": True}, "moves": {"half(x)": "return x / 2"},
            "conditions": {"hot": {}, "dazed": {}}, "triggers": {"hits": text},
        }  # fmt: skip
        sides = {"a": {"hero": {"pool": 6, "numbers": {"luck": 2}}}, "b": {"foe": {}}}
        try:
            sample(setup_of(rules=rules, fight={"sides": sides}), key_of(0), 0, 5)
        except InputError as error:
            assert "hits" in error.at or "tally" in error.cause, text
        else:
            accepted += 1
    assert 20 <= accepted <= 300
