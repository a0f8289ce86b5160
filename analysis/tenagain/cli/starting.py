"""`new`: a copy of a shipped game, or of a shipped scenario with a comment on each key."""

import re
import textwrap
from pathlib import Path

from tenagain.cli.terminal import mention, say, say_table
from tenagain.common.errors import InputError, Place
from tenagain.common.names import name_key, spelling, unknown
from tenagain.common.prose import listing
from tenagain.common.values import as_typed
from tenagain.files.tree import Map
from tenagain.files.yaml import parse_yaml
from tenagain.rulesets import STARTER_GAME, shipped_games
from tenagain.scenario.discovery import shipped_folder
from tenagain.scenario.keys import EXPERIMENT, PARTS, QUESTION_KEYS, SHARED_KEYS

STARTER = "explosives"
"""It is short, and exact, so its first answer comes at once."""
_HEADER = """\
# Change anything below. Then:
#   tenagain run {name}       prints the results and the verdicts
#   tenagain report {name}    writes a page with charts

"""
_GAME_HEADER = """\
# Change anything below. 'tenagain check {name}' then checks the game.
# To ask a question about it, write a scenario with 'ruleset: {name}'.

"""


def start_from(words: list[str], origin: str | None) -> None:
    """The words are a shipped scenario's name, a file to write, or both."""
    shipped = {name_key(file.stem): file for file in sorted(shipped_folder().rglob("*.yaml"))}
    if not words and not origin:
        _list(shipped)
        return
    if origin is None and (len(words) > 1 or not Path(words[0]).suffix):
        origin, *words = words
    if len(words) > 1:
        raise InputError("give one shipped scenario and one file, as in: tenagain new weapon_cap mine.yaml")
    games = {"game": STARTER_GAME, **shipped_games()}
    names = [*(file.stem for file in shipped.values()), *games]
    if (name := spelling(Path(origin or STARTER).stem, names)) not in names:
        raise InputError(unknown("shipped scenario or game", origin or "", names))
    target = Path(words[0] if words else f"my_{name}" if name in games else name)
    target = target if target.suffix or not target.name else target.with_suffix(".yaml")
    shown = " ".join(str(target).split())
    if name in games:
        _write(target, _GAME_HEADER.format(name=shown) + games[name].read_text("utf-8"))
    else:
        _write(target, _HEADER.format(name=shown) + commented(shipped[name_key(name)].read_text("utf-8")))
    say(str(target))
    mention(f"wrote {target}, from {name}. Next: tenagain {'check' if name in games else 'run'} {target}")


def _write(target: Path, text: str) -> None:
    try:
        with target.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(
            "this exists already. Give another name for the new file.", Place(str(target))
        ) from None
    except OSError as error:
        raise InputError(f"the file cannot be written: {error.strerror}.", Place(str(target))) from None


def _list(shipped: dict[str, Path]) -> None:
    trees = {file.stem: parse_yaml(file.read_text("utf-8"), str(file)) for file in shipped.values()}
    rows = [[name, as_typed(tree["ruleset"]), as_typed(tree["title"])] for name, tree in trees.items()]
    say_table(["name", "ruleset", "question"], rows, labels=3)
    say("\nStart from one with: tenagain new NAME [FILE]")
    say(f"Start a game of your own with 'tenagain new game', or from {listing(shipped_games(), 'or')}.")


def commented(text: str) -> str:
    """Each key is explained where it first comes, be that in a part."""
    tree: Map = parse_yaml(text, "")
    lines, about = text.splitlines(keepends=True), {**SHARED_KEYS, **QUESTION_KEYS, "parts": PARTS}
    firsts: dict[str, int] = {}
    for layer in (tree, *tree.get("parts", {}).values()):
        for key, place in layer.places.items():
            firsts.setdefault(about.get(key, EXPERIMENT), (place.line or 1) - 1)
    for comment, line in sorted(firsts.items(), key=lambda pair: -pair[1]):
        indent = re.split(r"\S", lines[line])[0] + "# "
        lines.insert(
            line, textwrap.fill(comment, 100, initial_indent=indent, subsequent_indent=indent) + "\n"
        )
    return "".join(lines)
