"""From the fights of a day to one set-up."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tenagain.common.errors import InputError
from tenagain.dice.narrated import SILENT
from tenagain.engine.fight import loop
from tenagain.engine.fight.day import (
    ANY_FLED,
    ANY_GOAL,
    ENCOUNTER_COLUMNS,
    FIGHTS_WON,
    GOAL_OF,
    LEFT,
    WON,
    Encounter,
    Rest,
)
from tenagain.engine.fight.menu import Menu, TacticSlot
from tenagain.engine.house.records import Span
from tenagain.engine.notes import shared_notes
from tenagain.engine.records import named, word_at
from tenagain.engine.setup import Gauge, Kind, Metric, Setup, Trial
from tenagain.games.fight.builder import (
    TIMEOUT,
    FightBlock,
    FightBuilder,
    finish_fights,
    side_metrics,
    with_asks,
    with_menu,
)
from tenagain.games.fight.deeds import with_deeds
from tenagain.games.fight.formulas import placed, where_it_fails
from tenagain.games.fight.menu_builder import TIE_BREAK

PARTY, ENEMIES = "party", "enemies"


@dataclass(frozen=True)
class DayPlan:
    """What a game declares for its days."""

    trial: Trial
    gauges: tuple[str, str, str]
    """What its rule `gauges` reads."""
    full: Callable[[Any], tuple[int, int, int]]
    """What that reads of a fighter who has lost nothing."""


def set_up_day(
    plan: DayPlan, blocks: Mapping[str, FightBlock], rests: list[Rest], rulings: Any, keeps_ledger: bool
) -> Setup:
    first = next(iter(blocks.values()))
    for name, block in blocks.items():
        if block.style_of(PARTY) != first.style_of(PARTY):
            cause = "the party keeps its tactics all day, so it plays its best in every fight or in none."
            raise InputError(f"{cause} Put 'play' beside 'fights'.", at=("fights", name, "play"))
    house, fights, builders = first.house(rulings), dict[str, Setup](), []
    for name, block in blocks.items():
        try:
            builders.append(FightBuilder(block.check_names(), house, ("fights", name), [*blocks.values()]))
            fights[name] = builders[-1].build()
        except InputError as error:
            is_of_this_fight = bool(fights) or error.at[-1:] == ("arrives",)
            ending = where_it_fails(error.at, ("fights", name)) if is_of_this_fight else ""
            raise InputError(error.cause + ending, error.place, placed(error.at, ("fights", name))) from None
    battles: list[Any] = [setup.scene for setup in fights.values()]
    party = [fighter for fighter in battles[0]["fighters"] if fighter["slot"]["side"] == 0]
    for fighter in party:
        fighter["state"] = fighter["fresh"]
        plan.trial.day.rest(SILENT, house.rules, fighter, rests[0])
    start = [entry for entry in first.roster() if entry.side == 0][-1].column + loop.COLUMNS_EACH
    columns = {name: start + ENCOUNTER_COLUMNS * number for number, name in enumerate(blocks)}
    encounters = [
        named(name, Encounter(column=columns[name], rest=rest, branches_off=False))
        for name, rest in zip(blocks, rests, strict=True)
    ]
    every, asks = [*fights.values()], [asked for battle in battles for asked in battle["field"]["asks"]]
    for column, asked in enumerate(asks, stop := start + ENCOUNTER_COLUMNS * (len(blocks) + 1)):
        asked["column"] = column
    day = {"count": len(encounters), "encounters": encounters, "battles": battles}
    setup = Setup(
        plan.trial, day, every[-1].tables,
        tuple(_metrics(first, fights, columns, start)), distribution="fights_won", lead=f"{PARTY}.win",
        columns=stop + len(asks), fighters=max(one.fighters for one in every),
        effort=sum(one.effort for one in every), never_exact=first.never_exact,
        drain=tuple(_gauges(plan, party, columns)),
        notes=replace(shared_notes([one.notes for one in every]), unused=tuple(_unused(fights))),
        has_default_limit=any(one.has_default_limit for one in every),
    )  # fmt: skip
    setup = finish_fights(setup, house, builders)
    for battle in battles[1:]:
        battle["field"]["eventful"], battle["rules"]["house"]["renews"] = True, Span.FIGHT
    setup = with_asks(
        setup, (one for name, own in zip(blocks, builders, strict=True) for one in own.ask_metrics(name))
    )
    if keeps_ledger:
        setup = with_deeds(setup, battles, [entry for entry in first.roster() if entry.side == 0])
    return with_menu(setup, builders, partial(_menu, plan, [*blocks]))


def _metrics(
    first: FightBlock, fights: Mapping[str, Setup], columns: Mapping[str, int], party_stop: int
) -> Iterator[Metric]:
    yield Metric(Kind.CHANCE, "chance of getting through the day", f"{PARTY}.win", loop.WIN)
    for name, column in columns.items():
        yield Metric(
            Kind.CHANCE, f"chance of winning every fight up to “{name}”", f"{name}.win", column + WON
        )
    yield Metric(Kind.MEAN, "mean number of fights won", "fights_won", FIGHTS_WON, least=0)
    yield replace(
        TIMEOUT, alarm="Time ran out in {} of days{}. Nobody won that fight, so the day ended there."
    )
    yield from side_metrics(0, PARTY)
    yield from first.deaths(0, PARTY)
    own = range(loop.COMBATANT_COLUMNS, party_stop)
    yield from (metric for metric in next(iter(fights.values())).metrics if metric.column in own)
    for name, fight in fights.items():
        yield from _event_metrics(name, fight.scene, columns[name])


def _event_metrics(name: str, battle: Any, column: int) -> Iterator[Metric]:
    goals = [side["goal"] for side in battle["field"]["sides"]]
    if any(goals):
        words, never = f"chance that a goal ends {name}", f"No goal of {name} is ever met."
        metric = Metric(Kind.CHANCE, words, f"{name}.goal", column + ANY_GOAL, side=0 if goals[0] else 1)
        yield replace(metric, good=0) if all(goals) else replace(metric, if_never=never)
    for number, side in enumerate((PARTY, ENEMIES) if all(goals) else ()):
        goal = f"goal of the {side} in {name}"
        words, never = f"chance that the {goal} is met", f"The {goal} is never met."
        yield Metric(
            Kind.CHANCE, words, f"{name}.{side}.goal", column + GOAL_OF + number, if_never=never, side=number
        )
    if any(fighter["slot"]["flees"] for fighter in battle["fighters"]):
        words, never = f"chance that anyone flees from {name}", f"Nobody ever flees from {name}."
        yield Metric(Kind.CHANCE, words, f"{name}.any_fled", column + ANY_FLED, if_never=never, good=0)


def _gauges(plan: DayPlan, party: list[Any], columns: Mapping[str, int]) -> Iterator[Gauge]:
    stages = {f"before {name}": column for name, column in columns.items()}
    stages["at the end"] = max(columns.values()) + ENCOUNTER_COLUMNS
    totals = [*map(sum, zip(*map(plan.full, party), strict=True))]
    for (stage, column), reached_by in zip(
        stages.items(), ["", *(f"{name}.win" for name in columns)], strict=True
    ):
        for place, (name, full) in enumerate(zip(plan.gauges, totals, strict=True)):
            if full:
                yield Gauge(stage, name, column + LEFT + place, full, reached_by)


def _unused(fights: Mapping[str, Setup]) -> Iterator[Any]:
    """A setting of the party is unused only if it is so in every fight."""
    each = [
        [one._replace(path=placed(one.path, ("fights", name))) for one in setup.notes.unused]
        for name, setup in fights.items()
    ]
    for one in dict.fromkeys(one for settings in each for one in settings):
        if one.path[0] != PARTY or all(one in settings for settings in each):
            yield one


def _menu(plan: DayPlan, names: list[str], menus: dict[int, Menu]) -> Menu:
    """The party keeps its tactics all day. Each fight's enemies choose their own."""
    slots: dict[tuple[Any, ...], TacticSlot] = {}
    homes, spelt_out = [], []
    for number, menu in menus.items():
        start, inside = word_at(plan.trial.scene, "battles", number), ("fights", names[number])
        homes += [home._replace(start=start + home.start) for home in menu.homes]
        spelt_out += [one._replace(at=placed(one.at, inside)) for one in menu.spelt_out]
        for slot in menu.slots:
            combatant = f"{names[number]}.{slot.combatant}" if slot.side else slot.combatant
            moved = slot.moved(start)._replace(combatant=combatant, at=placed(slot.at, inside))
            key = moved.at, moved.tactic
            slots[key] = _joined(slots[key], moved) if key in slots else moved
    choosing = tuple(sorted({side for menu in menus.values() for side in menu.choosing}))
    score = ((loop.WIN, 1.0), (FIGHTS_WON, TIE_BREAK / len(names)), (loop.ANY_DOWN, -TIE_BREAK))
    return Menu(
        (PARTY, ENEMIES),
        choosing,
        tuple(slots.values()),
        score,
        tuple(homes),
        tuple(dict.fromkeys(spelt_out)),
    )


def _joined(one: TacticSlot, other: TacticSlot) -> TacticSlot:
    """Returns one slot for the same tactic in two fights."""
    options = {option.value: option for option in one.options}
    for option in other.options:
        earlier = options[option.value].patch if option.value in options else ()
        options[option.value] = option._replace(patch=earlier + option.patch)
    return one._replace(
        options=tuple(options.values()),
        places=one.places + other.places,
        for_a_target=one.for_a_target + other.for_a_target,
    )
