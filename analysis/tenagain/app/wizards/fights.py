"""Whether something is too good, how many foes make a fight fair, and what a house rule changes."""

from typing import Any

from tenagain.api.view import PartView
from tenagain.app.document import value_at
from tenagain.app.own_entries import base_of, own_sheet
from tenagain.app.wizards.lineups import (
    CHARACTERS,
    RUN,
    WIN,
    Lineup,
    ask_foe,
    ask_party,
    ask_play,
    head_count,
    party_words,
    usual_hero,
)
from tenagain.app.wizards.prompts import Asking, Reply, Wizard
from tenagain.common.prose import counted, named, plural, spaced
from tenagain.common.values import as_typed
from tenagain.files.entry import is_entry
from tenagain.files.forms import keys_of
from tenagain.plots.chart import choose_chart
from tenagain.results.formats import value_words
from tenagain.results.pairs import gap, side_of
from tenagain.results.text_tables import Table
from tenagain.results.wording import aloud, sentence_case, shift
from tenagain.studies.verdicts import FAILS, HOLDS

FOES_TRIED, LOPSIDED = 5, 0.05
_HINTS = {
    CHARACTERS: "To test a talent, copy a character, and give the copy a house rule.",
    "armor": "It takes the place of all that the hero wears.",
}


def _chances(view: PartView) -> list[float]:
    return [*view.answers.grid(WIN).numbers[:, 0].tolist()]


class TooGood(Wizard):
    title = "Is this weapon, talent or character too good?"
    example = "Copy one from the catalog, change it, and set it against another."

    def __init__(self, ask: Asking) -> None:
        document, catalog = ask.document, ask.document.catalog
        gear: dict[str, Any] = {}
        for key, kind in keys_of(catalog.forms[CHARACTERS]).items():
            if is_entry(kind) and len(catalog.names(kind.section)) > 1:
                gear.setdefault(kind.section, key)
        kinds = {section: catalog.forms[section].called for section in gear}
        section = ask("what", "What to test", "", kinds | {CHARACTERS: "character, or a talent of one"})
        self.key = gear.get(section, "")
        self.hero = ask.entry("hero", "Used by", CHARACTERS, usual_hero(ask)) if self.key else ""
        worn = value_at(catalog.find(catalog.forms[CHARACTERS], self.hero), (self.key,)) if self.key else None
        usual = as_typed(worn) if self.key else usual_hero(ask)
        names = catalog.names(section)
        following = names[names.index(usual) + 1 :] if usual in names else []
        others = [name for name in (*catalog.own_names(section), *following, *names) if name != usual]
        hint = _HINTS.get(section, "")
        self.tested = ask.entry("tested", "The one to test", section, "".join(others[:1]), hint=hint)
        rivals = {name: words for name, words in ask.entries(section).items() if name != self.tested}
        base = base_of(own_sheet(document, section, self.tested))
        self.rival = ask(
            "rival",
            "Compared with",
            base if base in rivals else usual,
            rivals,
            section=section,
            is_kept=False,
        )
        self.foe = ask_foe(ask)
        hint = "It is too good if it adds more points of win chance than this."
        self.margin = ask("margin", "Points allowed", 5, bounds=range(51), hint=hint)
        self.lineup = Lineup(ask, ask_play(ask))
        self.holder = self.lineup.add("heroes", self.hero or self.tested, called="" if self.key else "hero")
        self.foes = self.lineup.add("foes", self.foe)

    def scenario(self) -> dict[str, Any]:
        path = f"{self.holder}.{self.key}" if self.key else self.holder
        tested, rival = sentence_case(named(self.tested)), named(self.rival)
        says = f"{tested} beats the win chance with {rival} by at most {self._points}"
        claim = {"says": says, "metric": WIN, "of": {path: self.tested}, "at_most": {path: self.rival}}
        return {
            "title": f"Is {named(self.tested)} too good?",
            "run": RUN,
            "fight": self.lineup.block,
            "sweep": {path: [self.tested, self.rival], f"{self.foes}.count": f"1..{FOES_TRIED}"},
            "claims": [claim | {"within": f"{self.margin}%"}],
        }

    @property
    def _points(self) -> str:
        return counted(self.margin, "point")

    def reply(self, view: PartView) -> Reply:
        estimates, chances = view.answers.estimates, _chances(view)
        pairs = [*zip(estimates[:FOES_TRIED], estimates[FOES_TRIED:], strict=True)]
        gains = [gap(mine, other, WIN).summary() for mine, other in pairs]
        rows = [
            [str(count), *(value_words(one, WIN) for one in pair), shift(gain, True)]
            for count, (pair, gain) in enumerate(zip(pairs, gains, strict=True), 1)
        ]
        header = [
            plural(spaced(self.foe)),
            *(f"wins with {spaced(one)}" for one in (self.tested, self.rival)),
            "gain",
        ]
        table = Table("Win chances", [*map(sentence_case, header)], rows, 1)
        verdict = view.verdicts[0].verdict if view.verdicts else ""
        is_weaker = verdict == HOLDS and min(gain[0] for gain in gains) < -max(gain[0] for gain in gains)
        case = (min if is_weaker else max)(range(FOES_TRIED), key=lambda number: gains[number][0])
        mine, other = (aloud(chances[case + start], True) for start in (0, FOES_TRIED))
        beats = f"beats {head_count(self.foe, case + 1)} {mine} of the time"
        tested, rival = named(self.tested), named(self.rival)
        if self.key:
            using = "wearing only" if self.key == "armor" else "with"
            told = f"{using} {tested}, {named(self.hero)} {beats}, against {other} with {rival}"
        else:
            told = f"{tested} {beats}, against {other} for {rival}"
        if verdict != FAILS and all(not LOPSIDED < chance < 1 - LOPSIDED for chance in chances):
            sentence = f"These fights are too one-sided to tell, so pick another foe: {told}."
        elif all(gap(*pair, WIN).is_nil for pair in pairs):
            sentence = f"No: in these fights, {tested} does just as well as {rival}."
        elif verdict == FAILS:
            sentence = f"Yes, it adds more than the {self._points} that you allow: {told}."
        elif is_weaker and side_of(gains[case]) < 0:
            sentence = f"No, it is the weaker one: {told}."
        elif verdict == HOLDS:
            sentence = f"No, it never adds more than the {self._points} that you allow: {told}."
        else:
            sentence = f"It is too close to call: {told}." if verdict else f"{sentence_case(told)}."
        return Reply(sentence, choose_chart(view.answers.grid(WIN), "lines", 1, 0), table)


class FairFight(Wizard):
    title = "Who wins, and how many foes make it fair?"
    example = "Pick a hero or a party, and a kind of foe."

    def __init__(self, ask: Asking) -> None:
        self.party = ask_party(ask)
        self.foe = ask_foe(ask)
        self.most = ask("most", "Up to how many", 8, bounds=range(2, 31))
        self.lineup = Lineup(ask, ask_play(ask))
        self.lineup.add_party(self.party)
        self.foes = self.lineup.add("foes", self.foe)

    def scenario(self) -> dict[str, Any]:
        return {
            "title": f"How many {plural(spaced(self.foe))} can {party_words(self.party)} take on?",
            "run": RUN,
            "fight": self.lineup.block,
            "sweep": {f"{self.foes}.count": f"1..{self.most}"},
        }

    def reply(self, view: PartView) -> Reply:
        chances, who = _chances(view), sentence_case(party_words(self.party))
        beat, win = ("beats", "wins") if len(self.party) == 1 else ("beat", "win")
        beaten = next((count for count, chance in enumerate(chances) if chance <= 0.5), len(chances))
        told = [
            f"{head_count(self.foe, count)} ({aloud(chance, True)})"
            for count, chance in enumerate(chances, 1)
        ]
        odds = [aloud(chance, True) for chance in chances]
        fairest = min(range(len(chances)), key=lambda count: abs(chances[count] - 0.5))
        usually = "usually" if chances[beaten - 1] >= 0.6 else "narrowly"
        if beaten == len(chances):
            sentence = f"{who} {usually} {beat} even {told[-1]}, so try more of them, or a tougher foe."
        elif not beaten:
            is_fair = (
                ", which is about fair" if chances[0] >= 0.4 else ", so even that is more than a fair fight"
            )
            sentence = f"{who} {win} {odds[0]} of fights against {head_count(self.foe, 1)}{is_fair}."
        else:
            sentence = (
                f"{who} {usually} {beat} {told[beaten - 1]}, but not {beaten + 1} ({odds[beaten]}), "
                f"and the fairest fight is against {fairest + 1}."
            )
        names = {WIN: "The heroes win", "heroes.any_down": "A hero goes down", "rounds": "Rounds"}
        rows = [
            [str(count), *(value_words(estimate, name) for name in names)]
            for count, estimate in enumerate(view.answers.estimates, 1)
        ]
        header = [sentence_case(plural(spaced(self.foe))), *names.values()]
        return Reply(sentence, None, Table("Each fight", header, rows, 1))


class HouseRuleChange(Wizard):
    title = "What does this house rule change?"
    example = "Search the rules, or start from a recipe, and see before and after."
    compares_rules = True

    def __init__(self, ask: Asking) -> None:
        self.hero = ask.entry("hero", "Who", CHARACTERS, usual_hero(ask))
        kinds = {"fight": "fights", "attack": "makes one attack on"}
        self.kind = ask(
            "kind",
            "Does what",
            "fight",
            {key: kinds[key] for key in kinds if key in ask.document.game.experiments},
        )
        self.foe = ask_foe(ask, "Whom")
        if self.kind == "fight":
            self.count = ask("count", "How many", 1, bounds=range(1, 31))
            self.lineup = Lineup(ask, ask_play(ask))
            self.lineup.add("heroes", self.hero)
            self.lineup.add("foes", self.foe, self.count, varies=False)

    def scenario(self) -> dict[str, Any]:
        start = f"What do the house rules change when {named(self.hero)}"
        if self.kind == "attack":
            block = {"attacker": self.hero, "target": self.foe}
            return {
                "title": f"{start} attacks {named(self.foe)}?",
                "attack": block,
                "show": ["damage", "down"],
            }
        return {
            "title": f"{start} fights {head_count(self.foe, self.count)}?",
            "run": RUN,
            "fight": self.lineup.block,
            "show": [WIN, "rounds", "heroes.damage_taken", "foes.damage_taken"],
        }

    def reply(self, view: PartView) -> None:
        """Any scenario with house rules gets a before and after."""
