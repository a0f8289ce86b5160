"""From a file on disk to text."""

import codecs
from pathlib import Path

from tenagain.files import limits
from tenagain.files.errors import InputError, Place
from tenagain.files.words import unknown

TOO_BIG = f"the file is larger than the limit of {limits.FILE_BYTES >> 20} MiB"


def read_text(path: Path) -> str:
    data = _read_bytes(path)
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        place = Place(str(path), data.count(b"\n", 0, error.start) + 1)
        raise InputError("this is not UTF-8 text. Save the file with the encoding UTF-8.", place) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read_bytes(path: Path) -> bytes:
    place = Place(str(path))
    try:
        if path.is_dir():
            raise InputError("this is a folder, and a YAML file is needed.", place)
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        beside = sorted(other.name for other in path.parent.glob("*.y*ml"))
        cause = unknown("file", path.name, beside) if beside else "there is no such file."
        raise InputError(cause, place) from None
    except OSError as error:
        raise InputError(f"the file cannot be read: {error.strerror}.", place) from None
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{TOO_BIG}.", place)
    return data
