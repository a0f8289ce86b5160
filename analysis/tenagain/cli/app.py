"""The commands and their flags. Each imports its work late, so that `--help` is quick."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

app = typer.Typer(
    help="Is this tabletop combat rule balanced?",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    MARKDOWN = "markdown"


class Layout(StrEnum):
    TABLE = "table"
    MARKDOWN = "markdown"


File = Annotated[Path, Argument(metavar="FILE", help="A scenario file.", readable=False)]
Paths = Annotated[
    list[Path] | None,
    Argument(metavar="[PATH]...", help="Files or folders. By default, the shipped ones.", readable=False),
]
Shown = Annotated[Format, Option("--format", help="For people, for programs, or to paste in a book.")]
LaidOut = Annotated[Layout, Option("--format", help="For the terminal, or to paste in a book.")]
Seed = Annotated[str | None, Option("--seed", metavar="N", help="The same seed gives the same results.")]
Trials = Annotated[str | None, Option("--trials", metavar="N", help="Trials for each sampled point.")]
Method = Annotated[str | None, Option("--method", metavar="auto|exact|sampled", help="How to compute.")]
Workers = Annotated[int | None, Option("--workers", metavar="N", help="Threads. By default, one a core.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
]
Sets = Annotated[
    list[str] | None, Option("--set", metavar="PATH=VALUE", help="Change a field, or pin an axis.")
]
Show = Annotated[
    list[str] | None, Option("--show", metavar="METRICS", help="The columns to lead with, between commas.")
]
PartName = Annotated[str | None, Option("--part", metavar="NAME", help="Only this part of the scenario.")]
Rules = Annotated[
    list[Path] | None,
    Option("--rules", metavar="FILE", help="Lay a file of house rules over it.", readable=False),
]
GoodPlay = Annotated[
    bool | None,
    Option(
        "--good-play/--no-good-play",
        help="Check claims about fights with both sides at their best. By default, where 'play' is left out.",
    ),
]
RulesetName = Annotated[str | None, Option("--ruleset", metavar="NAME", help="Which game, or a game file.")]


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tenagain {version('tenagain')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Holds the flags that come before any command."""


@app.command()
def run(
    file: File, shown: Shown = Format.TABLE, seed: Seed = None, trials: Trials = None, method: Method = None,
    workers: Workers = None, scheduler: Scheduler = None, sets: Sets = None, part: PartName = None,
    rules: Rules = None, good_play: GoodPlay = None, show: Show = None,
) -> None:  # fmt: skip
    """Print one scenario's results."""
    from tenagain.cli.arguments import options_from
    from tenagain.cli.printing import run_source
    from tenagain.scenario.loading import read_source

    options = options_from(seed, trials, method, sets, part, rules, show)
    run_source(read_source(file), options, shown, workers, scheduler, good_play)


@app.command()
def report(
    paths: Paths = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where the reports go.")] = Path("reports"),
    seed: Seed = None, trials: Trials = None, method: Method = None, workers: Workers = None,
    scheduler: Scheduler = None, rules: Rules = None,
    force: Annotated[bool, Option("--force", help="Also redo the reports that are up to date.")] = False,
) -> None:  # fmt: skip
    """Write HTML, Markdown and CSV reports, and an index."""
    from tenagain.cli.arguments import options_from
    from tenagain.cli.batches import report_all
    from tenagain.runner.executors import open_runner_at

    with open_runner_at(workers, scheduler) as runner:
        status = report_all(paths or [], out, options_from(seed, trials, method, rules=rules), runner, force)
    raise typer.Exit(status)


@app.command()
def check(
    paths: Paths = None,
    seed: Seed = None, trials: Trials = None, method: Method = None, workers: Workers = None,
    scheduler: Scheduler = None, rules: Rules = None, good_play: GoodPlay = None,
) -> None:  # fmt: skip
    """Give each claim's verdict, or with --rules those that change. Exits 1 if one is not as expected."""
    from tenagain.cli.arguments import options_from
    from tenagain.cli.checking import check_all
    from tenagain.runner.executors import open_runner_at

    with open_runner_at(workers, scheduler) as runner:
        status = check_all(paths or [], options_from(seed, trials, method, rules=rules), runner, good_play)
    raise typer.Exit(status)


@app.command(context_settings={"ignore_unknown_options": True})
def roll(
    words: Annotated[
        list[str], Argument(metavar="N [--KEY [VALUE]]...", help="The dice, then keys of a roll block.")
    ],
    ruleset: RulesetName = None, shown: Shown = Format.TABLE, seed: Seed = None, trials: Trials = None,
    method: Method = None, workers: Workers = None, rules: Rules = None,
) -> None:  # fmt: skip
    """Give the odds of one roll, as in: tenagain roll 7 --again 9, or tenagain roll 4d6kh3"""
    from tenagain.cli.arguments import options_from, roll_source
    from tenagain.cli.printing import run_source

    options = options_from(seed, trials, method, rules=rules)
    if not ruleset and options.rules and len(options.rules.games) == 1:
        ruleset = options.rules.games[0]
    run_source(roll_source(words, ruleset), options, shown, workers)


@app.command()
def fight(
    words: Annotated[list[str], Argument(metavar="[N] NAME vs [N] NAME", help="Characters of the catalog.")],
    ruleset: RulesetName = None, shown: Shown = Format.TABLE, seed: Seed = None, trials: Trials = None,
    method: Method = None, workers: Workers = None, sets: Sets = None, rules: Rules = None,
    play: Annotated[str | None, Option(metavar="STYLE", help="plain, best or perfect.")] = None,
    show: Show = None,
) -> None:  # fmt: skip
    """Play a fight, as in: tenagain fight jedi_knight vs 3 stormtrooper"""
    from tenagain.cli.arguments import fight_source, options_from
    from tenagain.cli.printing import run_source

    options = options_from(seed, trials, method, sets, rules=rules, show=show)
    run_source(fight_source(words, ruleset, play), options, shown, workers, play_both_ways=True)


@app.command()
def trace(
    file: File,
    trial: Annotated[int | None, Option(metavar="N", help="Which trial to tell. The first is 0.")] = None,
    seed: Seed = None, sets: Sets = None, part: PartName = None, rules: Rules = None,
    dice: Annotated[list[str] | None, Option(metavar="ROLLS", help='Replay, say, "3, 1, 2".')] = None,
) -> None:  # fmt: skip
    """Tell one trial roll by roll, or replay given rolls."""
    from tenagain.cli.arguments import options_from
    from tenagain.cli.tracing import trace_file

    trace_file(file, options_from(seed, sets=sets, part=part, rules=rules), trial, dice)


@app.command()
def catalog(
    words: Annotated[
        list[str] | None,
        Argument(metavar="[NAME|FILE]...", help="A ruleset, a section, an entry or your own file."),
    ] = None,
    ruleset: RulesetName = None,
    shown: LaidOut = Layout.TABLE,
) -> None:
    """List the built-in weapons, armor, explosives and characters, or show how your file is read."""
    from tenagain.cli.listings import show_catalog
    from tenagain.cli.terminal import style_of

    show_catalog(words or [], ruleset, style_of(shown))


@app.command()
def rulings(
    name: Annotated[str | None, Argument(metavar="[RULESET]", help="Which game. By default, all.")] = None,
    ruleset: RulesetName = None,
) -> None:
    """List the readings of the rules that a scenario can choose between."""
    from tenagain.cli.listings import show_rulings

    show_rulings([chosen for chosen in (name, ruleset) if chosen])


@app.command()
def rules(
    name: Annotated[str | None, Argument(metavar="[RULESET]", help="Which game. By default, all.")] = None,
    ruleset: RulesetName = None,
    shown: LaidOut = Layout.TABLE,
) -> None:
    """List the numbers and the steps that a house rule can change."""
    from tenagain.cli.listings import show_rules
    from tenagain.cli.terminal import style_of

    show_rules([chosen for chosen in (name, ruleset) if chosen], style_of(shown))


@app.command()
def new(
    words: Annotated[
        list[str] | None,
        Argument(metavar="[NAME] [FILE]", help="A shipped scenario or game, and the file to write."),
    ] = None,
    origin: Annotated[str | None, Option("--from", metavar="NAME", help="The shipped scenario.")] = None,
) -> None:
    """Start a scenario or a game from a shipped one. With no name, list those."""
    from tenagain.cli.starting import start_from

    start_from(words or [], origin)


@app.command("app")
def web_app(
    folder: Annotated[Path, Argument(metavar="[FOLDER]", help="Where your own files are.")] = Path(),
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="By default 8710, if it is free.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Ask questions in your browser, with forms and sliders."""
    from importlib.util import find_spec

    from tenagain.cli.terminal import flush, mention, say
    from tenagain.common.errors import InputError

    if not find_spec("shiny"):
        raise InputError('the app needs its extra. In the checkout, run: pip install ".[app]"')
    from tenagain.app.serving import serve

    def tell(address: str) -> None:
        say(address)
        flush()
        mention("The app runs at this address until you press Ctrl-C. Keep the address to yourself.")

    serve(folder, port, not no_browser, tell)


@app.command()
def schema(
    games: Annotated[
        list[str] | None, Argument(metavar="[GAME]...", help="Game files of your own to cover too.")
    ] = None,
) -> None:
    """Print a JSON Schema of scenarios and game files, for an editor's completion."""
    import json

    from tenagain.cli.schema import scenario_schema
    from tenagain.cli.terminal import say_data

    say_data(json.dumps(scenario_schema(games or []), indent=1) + "\n")
