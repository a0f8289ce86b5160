"""From bytes to text, whichever way an editor or a spreadsheet saved them."""

import codecs
import re

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16", codecs.BOM_UTF8: "utf-8-sig",
}  # fmt: skip
# A code page has no mark, and a few accents are too little for a statistical detector. So the page that
# wins is the one under which the letters best fit a single language.
_ALPHABETS = {
    "1252": ("äöüß", "àâçéèêëîïôœùûü", "áéíóúñü¿¡", "áàâãçéêíóôõú", "àèéìòù", "åäöé", "æøåé"),
    "1250": ("áčďéěíňóřšťúůýž", "áéíóöőúüű", "ąćęłńóśźż", "áäčďéíĺľňóôŕšťúýž", "čćđšž", "ăâîşţ"),
    "1251": ("".join(map(chr, range(0x430, 0x460))),),
}
_MARKS_OF_ANY = "\xa0–—…“”„‘’‚«»•×±°§€½©"  # noqa: RUF001
_MIXED_SCRIPTS = re.compile("[a-z][\u0430-\u045f]|[\u0430-\u045f][a-z]")


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and a doubt if its encoding is a guess. Raises UnicodeDecodeError."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding), ""
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if 4 * data[start::2].count(0) > len(data):
            return data.decode(encoding), ""
    try:
        return data.decode(), ""
    except UnicodeDecodeError:
        return _by_code_page(data)


def _by_code_page(data: bytes) -> tuple[str, str]:
    texts = {page: data.decode(f"cp{page}", "replace") for page in _ALPHABETS}
    misfits = {page: _misfits(text.lower(), _ALPHABETS[page]) for page, text in texts.items()}
    page = min(misfits, key=misfits.__getitem__)
    if not misfits[page] and all(text == texts[page] or misfits[other] for other, text in texts.items()):
        return texts[page], ""
    guess = f"is not UTF-8, and was read as Windows-{page}. If its accents look wrong, save it as UTF-8."
    return texts[page], guess


def _misfits(text: str, alphabets: tuple[str, ...]) -> int:
    letters = {letter for letter in text if not letter.isascii()} - {*_MARKS_OF_ANY}
    return min(len(letters - {*alphabet}) for alphabet in alphabets) + bool(_MIXED_SCRIPTS.search(text))
