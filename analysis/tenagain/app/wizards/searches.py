"""Finding an encounter, and the smallest fix."""

from dataclasses import replace
from typing import Any

from tenagain.api.view import PartView
from tenagain.app.varying import as_written, levers
from tenagain.app.wizards.lineups import (
    CHARACTERS,
    RUN,
    WIN,
    Lineup,
    ask_foe,
    ask_party,
    head_count,
    party_words,
    usual_foes,
)
from tenagain.app.wizards.prompts import Asking, Reply, Wizard
from tenagain.common.prose import counted
from tenagain.report.tables import in_words

MOST_KINDS, MOST_LEVERS, MOST_ROWS = 3, 3, 8


def _ask_win_chance(ask: Asking, usual: int, within: int) -> dict[str, Any]:
    """Returns the claim."""
    wanted = ask("wanted", "They should win, in percent", usual, bounds=range(1, 100))
    within = ask("within", "Give or take", within, bounds=range(2, 51))
    says = f"The heroes win about {wanted}% of the time, give or take {counted(within, 'point')}"
    return {"says": says, "metric": WIN, "about": f"{wanted}%", "within": f"{within}%"}


def _finding(view: PartView) -> Reply:
    if not view.studies:
        return Reply("The search is under way.", None, None)
    found = view.studies[0].result
    tables = [in_words(table, view.part).first(MOST_ROWS) for table in found.shown]
    return Reply(found.gist or found.sentence, next(iter(found.charts), None), next(iter(tables), None))


class Encounter(Wizard):
    title = "Find me an encounter"
    example = "Say how hard it should be for your party, and get the mixes of foes that fit."

    def __init__(self, ask: Asking) -> None:
        self.party = ask_party(ask, 3)
        usual = usual_foes(ask)
        foes = ask.entry("foes", "Foes to mix", CHARACTERS, usual, most=MOST_KINDS)
        self.most = ask("most", "Of each kind, up to", 6, bounds=range(1, 16))
        self.claims = [_ask_win_chance(ask, 85, 10)]
        rounds = ask("rounds", "Rounds on average, at most", 10, bounds=range(1, 101))
        self.claims.append(
            {
                "says": f"It lasts at most {counted(rounds, 'round')} on average",
                "metric": "rounds",
                "at_most": rounds,
            }
        )
        self.lineup = Lineup(ask, "plain")
        self.lineup.add_party(self.party)
        self.foes = [self.lineup.add("foes", foe) for foe in dict.fromkeys(foes)]

    def scenario(self) -> dict[str, Any]:
        return {
            "title": f"Which encounter fits {party_words(self.party)}?",
            "run": RUN,
            "fight": self.lineup.block,
            "claims": self.claims,
            "studies": [
                {"kind": "find", "levers": {f"{name}.count": f"0..{self.most}" for name in self.foes}}
            ],
        }

    def reply(self, view: PartView) -> Reply:
        return _finding(view)


class SmallestFix(Wizard):
    title = "What is the smallest fix?"
    example = "Say how a fight should go, and which numbers may change."

    def __init__(self, ask: Asking) -> None:
        self.party = ask_party(ask)
        self.foe = ask_foe(ask)
        self.count = ask("count", "How many", 1, bounds=range(1, 31))
        self.claim = _ask_win_chance(ask, 50, 5)
        self.lineup = Lineup(ask, "plain")
        self.lineup.add_party(self.party)
        self.lineup.add("foes", self.foe, self.count)
        others = (key for key in (*ask.document.game.experiments, "sweep", "vary") if key != "fight")
        fight = ask.document.changed((("fight",), self.lineup.block), *(((key,), None) for key in others))
        every = {one.name: one for one in levers(replace(fight, wizard=""))}
        labels = {name: one.title for name, one in every.items()}
        picked = ask("levers", "What may change", [*every][:MOST_LEVERS], labels, most=MOST_LEVERS)
        self.levers = {name: as_written(every[name].values) for name in picked}

    def scenario(self) -> dict[str, Any]:
        fight = f"{party_words(self.party)} against {head_count(self.foe, self.count)}"
        return {
            "title": f"What is the smallest fix for {fight}?",
            "run": RUN,
            "fight": self.lineup.block,
            "claims": [self.claim],
            "studies": [{"kind": "fix", "levers": self.levers}],
        }

    def reply(self, view: PartView) -> Reply:
        return _finding(view)
