"""Messages are worded for a file, with its keys and paths. The forms show them with labels instead."""

import re

from tenagain.app.document import Document
from tenagain.app.varying import variables
from tenagain.common.prose import spaced

_ABOUT_A_FORMULA = re.compile(r"in the formula|unknown name|in the script|line \d+ of")
_KEY = re.compile(
    r"(?<!\w)'([^\W\d][\w ]*(?:\.[\w ]+)*)(: [^']*)?'|(?<![\w.“])([a-z]\w*(?:\.\w+)+|[a-z]+(?:_[a-z]+)+)"
)


def with_labels(message: str, document: Document) -> str:
    """What the user typed in a formula stays as it was typed."""
    if not document.kind or _ABOUT_A_FORMULA.search(message):
        return message
    known = variables(document)

    def label(found: re.Match[str]) -> str:
        key = found[1] or found[3]
        if "." not in key:
            words = document.game.label(key)
        elif re.search(r"\.(ya?ml|[ct]sv|xls[xm])$", key):
            return found[0]
        else:
            words = known[key].title if key in known else ", ".join(map(document.game.label, key.split(".")))
        return f"“{words}{spaced(found[2] or '')}”" if found[1] or "." in key else words

    return _KEY.sub(label, message.partition(" This is the sweep point ")[0])
