"""What the engine adds to any game's battle: arrivals, flight, goals, tactics by formula, and good play."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import Any

from tenagain.common.errors import InputError, Steps
from tenagain.common.names import name_key
from tenagain.common.prose import side_words, spaced
from tenagain.engine.fight import loop
from tenagain.engine.fight.field import MOST_ASKS, Ask, Away
from tenagain.engine.fight.menu import Menu
from tenagain.engine.house.records import Person
from tenagain.engine.setup import Kind, Metric, Setup
from tenagain.games.fight.block import FightForm
from tenagain.games.fight.deeds import is_a_deed, with_deeds
from tenagain.games.fight.formulas import FightFormulas
from tenagain.games.fight.menu_builder import MenuBuilder
from tenagain.games.fight.roster import RosterEntry
from tenagain.games.fight.tactics_builder import TacticsBuilder
from tenagain.games.house.building import HouseBuilder

FEW_ROUNDS = 10
"""So short a fight with scripts counts its rounds, and so is exact even if a number only grows."""
TIMEOUT = Metric(
    Kind.CHANCE, "chance that time runs out", "timeout", loop.TIMEOUT, good=0, trend=0,
    alarm="Time ran out in {} of fights{}. Nobody won those, so they count as draws.",
)  # fmt: skip


def side_metrics(number: int, side: str) -> Iterator[Metric]:
    words = f"chance that any of {side_words(side)} falls"
    yield Metric(Kind.CHANCE, words, f"{side}.any_down", loop.ANY_DOWN + number, side=number, good=-1)
    words = f"mean damage taken by {side_words(side)}"
    yield Metric(
        Kind.MEAN, words, f"{side}.damage_taken", loop.DAMAGE_TAKEN + number, least=0, side=number, good=-1
    )


class FightBlock(FightForm):
    """A game's `fight` block is a subclass of this."""

    def set_up(self, rulings: Any) -> Setup:
        house = self.house(rulings)
        builder = FightBuilder(self, house)
        setup = finish_fights(builder.build(), house, [builder])
        setup = with_asks(setup, builder.ask_metrics())
        if self._keeps_ledger:
            setup = with_deeds(setup, [builder.battle], builder.roster)
        return with_menu(setup, [builder], lambda menus: menus[0])


class FightBuilder:
    def __init__(
        self, block: FightForm, house: HouseBuilder, inside: Steps = (), day: Sequence[FightForm] = ()
    ) -> None:
        self.block, self.draft, self.day = block, block.draft(house), day or [block]
        self.battle, self.roster = self.draft.setup.scene, block.roster()
        self.formulas = FightFormulas(house, dict(self._people()), inside)
        self.columns = self.roster[-1].column + loop.COLUMNS_EACH
        self.warnings: list[str] = []

    def build(self) -> Setup:
        field, sides, setup = self.battle["field"], [*enumerate(self.block.sides)], self.draft.setup
        wins = [
            Metric(Kind.CHANCE, f"win chance of {side_words(side)}", f"{side}.win", loop.WIN + n, side=n)
            for n, side in sides
        ]
        metrics = (
            *wins, Metric(Kind.CHANCE, "chance of a draw", "draw", loop.DRAW, good=0, trend=-1), TIMEOUT,
            Metric(Kind.MEAN, "mean number of rounds", "rounds", loop.ROUNDS, least=1, good=0),
            *(metric for side in sides for metric in side_metrics(*side)), *setup.metrics,
            *(metric for side in sides for metric in self.block.deaths(*side)),
            *self._goals(), *self._flights(),
        )  # fmt: skip
        self._arrivals()
        self._asks()
        field["columns"] = self.columns
        tactics = TacticsBuilder(self.block, self.draft, self.formulas, self.day)
        setup = tactics.build(replace(setup, metrics=metrics))
        self.menus = MenuBuilder(tactics) if any(map(self.block.style_of, self.block.sides)) else None
        return replace(
            setup, distribution="rounds", lead=wins[0].name, columns=self.columns, fighters=field["count"],
            effort=field["count"] * self.block.max_rounds, never_exact=self.block.never_exact,
            shares=(wins[0].name, "draw", wins[1].name),
            has_default_limit="max_rounds" not in self.block.model_fields_set,
            notes=setup.notes.warning_of(self.warnings),
        )  # fmt: skip

    def _people(self) -> Iterator[tuple[str, Person]]:
        for side, combatants in self.block.sides.items():
            for name in (*combatants, side):
                named = combatants if name == side else [name]
                slots = [one.slot for one in self.draft.members if one.entry.name in named]
                first = slots[0]["index"] if slots else 0
                yield (
                    name,
                    Person(first=first, stop=first + len(slots), heads=sum(slot["heads"] for slot in slots)),
                )

    def _fighters_of(self, entry: RosterEntry) -> list[Any]:
        return [
            self.battle["fighters"][one.slot["index"]]
            for one in self.draft.members
            if one.entry.name == entry.name
        ]

    def _new_column(self) -> int:
        self.battle["field"]["eventful"], self.columns = True, self.columns + 1
        return self.columns - 1

    def _test(self, formula: Any, at: Steps, *holders: str) -> int:
        self.warnings += self.formulas.lint_warnings(formula)
        return self.formulas.test(formula, at, holders)

    def _goals(self) -> Iterator[Metric]:
        for number, name in enumerate(self.block.sides):
            side = self.battle["field"]["sides"][number]
            if goal := self.block.of_side(self.block.goal, name):
                side["goal"], side["goal_column"] = self._test(goal, ("goal", name)), self._new_column()
                yield Metric(
                    Kind.CHANCE, f"chance that the goal of {side_words(name)} is met", f"{name}.goal",
                    side["goal_column"], if_never=f"The goal of {name} ({goal}) is never met.", side=number,
                )  # fmt: skip

    def _asks(self) -> None:
        if len(self.block.ask) > MOST_ASKS:
            raise InputError(f"this is past the limit of {MOST_ASKS} asks.", at=("ask",))
        field = self.battle["field"]
        for name, formula in self.block.ask.items():
            self.warnings += self.formulas.lint_warnings(formula)
            field["asks"].append(Ask(formula=self.formulas.ask(formula, ("ask", name)), column=self.columns))
            field["ask_count"], self.columns = len(field["asks"]), self.columns + 1

    def ask_metrics(self, fight: str = "") -> Iterator[tuple[Metric, Steps]]:
        """The house must be written. In a day, the metrics go by the name of their `fight`."""
        for name, asked in zip(self.block.ask, self.battle["field"]["asks"], strict=True):
            kind = Kind.CHANCE if self.formulas.tests["ask", name] else Kind.MEAN
            words = f"{'chance' if kind is Kind.CHANCE else 'mean'} of “{spaced(name)}”" + (
                fight and f" in {fight} (a day that ends sooner counts as 0)"
            )
            metric = Metric(kind, words, f"{fight}.{name}" if fight else name, asked["column"], good=0)
            yield metric, (*self.formulas.inside, "ask", name)

    def _flights(self) -> Iterator[Metric]:
        """A reserve may be taken along by whoever holds it."""
        for entry in self.roster:
            fighters = self._fighters_of(entry)
            may_be_taken = fighters[0]["slot"]["in_reserve"] and any(
                one.sheet.flees for one in self.roster if one.side == entry.side
            )
            if entry.sheet.flees or may_be_taken:
                number = self._test(entry.sheet.flees, (*entry.at, "flees"), "me") if entry.sheet.flees else 0
                column = self._new_column()
                for fighter in fighters:
                    fighter["slot"]["flees"], fighter["slot"]["fled_column"] = number, column
                never = f"'flees' changes nothing for {entry.name}: {entry.sheet.flees} never comes true."
                metric = entry.share("fled", "fled", column, entry.sheet.count)
                yield replace(metric, if_never=never if number else "")

    def _arrivals(self) -> None:
        for entry in (one for one in self.roster if one.sheet.arrives > 1):
            at, fighters = (*entry.at, "arrives"), self._fighters_of(entry)
            if entry.sheet.arrives > self.block.max_rounds:
                cause = f"{entry.name} would arrive in round {entry.sheet.arrives}, after the last"
                raise InputError(f"{cause}: 'max_rounds' is {self.block.max_rounds}.", at=at)
            if fighters[0]["slot"]["in_reserve"]:
                raise InputError(f"{entry.name} arrives with the combatant that it is inside.", at=at)
            self.battle["field"]["eventful"] = True
            for fighter in fighters:
                fighter["slot"]["arrives"] = entry.sheet.arrives
                fighter["fresh"]["standing"], fighter["fresh"]["away"] = False, Away.TO_COME


def finish_fights(setup: Setup, house: HouseBuilder, builders: Sequence[FightBuilder]) -> Setup:
    """Writes the house rules once for all these fights, and gives each battle a copy for its own fighters."""
    counts: dict[str, int] = {}
    for name, person in (pair for builder in builders for pair in builder.formulas.people.items()):
        counts[name] = max(counts.get(name, 0), person["stop"] - person["first"])
    fighters = [fighter for builder in builders for fighter in builder.battle["fighters"]]
    setup = house.finish(setup, fighters, counts, max(builder.block.max_rounds for builder in builders))
    for builder in builders:
        battle: Any = builder.battle
        battle["rules"] = copy(house.rules)
        own = battle["rules"]["house"] = house.with_fighters(battle["fighters"], builder.formulas.people)
        own["last_round"] = max(own["last_round"], *(one["slot"]["arrives"] for one in battle["fighters"]))
        if own["is_scripted"] and builder.block.max_rounds <= FEW_ROUNDS and not builder.block.is_perfect:
            own["last_round"] = builder.block.max_rounds + 1
    return setup


def with_menu(
    setup: Setup, builders: Sequence[FightBuilder], joined: Callable[[dict[int, Menu]], Menu]
) -> Setup:
    """Gives finished fights their menu, where a side chooses. It is `joined` from each fight's, by number."""
    notes, menus = setup.notes, {}
    for number, builder in enumerate(one.menus for one in builders):
        if builder:
            menu = menus[number] = builder.menu()
            remarks = tuple(dict.fromkeys((*notes.remarks, *builder.remarks(menu))))
            notes = replace(notes.warning_of(builder.warnings(menu)), remarks=remarks)
    return replace(setup, menu=joined(menus), notes=notes) if menus else setup


def with_asks(setup: Setup, asks: Iterable[tuple[Metric, Steps]]) -> Setup:
    metrics = {name_key(metric.name): metric for metric in setup.metrics}
    for metric, at in asks:
        if metrics.setdefault(name_key(metric.name), metric) is not metric or is_a_deed(metric.name):
            raise InputError(f"'{metric.name}' is a metric already. Give the ask another name.", at=at)
    return replace(setup, metrics=tuple(metrics.values())) if len(metrics) > len(setup.metrics) else setup
