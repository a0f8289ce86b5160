"""From a CSV or XLSX file to rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tenagain.files import limits
from tenagain.files.errors import InputError, Place
from tenagain.files.text import ZIPPED, Written, read_bytes, text_in
from tenagain.files.typography import with_plain_spaces

ENDINGS = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_TOO_MANY = f"the spreadsheet has more cells than the limit of {limits.CELLS:,}."


class Row(NamedTuple):
    cells: list[str]
    place: Place


class Sheet(NamedTuple):
    name: str
    rows: list[Row]
    """Empty ones are left out."""


def is_spreadsheet(path: Path) -> bool:
    return path.suffix.lower() in ENDINGS


def read_sheets(path: Path, is_header: Callable[[list[str]], bool]) -> tuple[list[Sheet], Written]:
    """A CSV file's separator is the one under which it has a header."""
    data = read_bytes(path)
    if data.startswith(ZIPPED):
        sheets = _workbook(data, path)
        return sheets, _as_text(sheets)
    written = text_in(data, path)
    text = with_plain_spaces(written.text)
    for separator in dict.fromkeys(",;\t|" + "".join(re.findall(r"""[^\w\s"'.]""", text[:2000]))[:20] + " "):
        rows = _csv_rows(text, separator, path, strict=False)
        if any(is_header(row.cells) for row in rows):
            return [Sheet("", _csv_rows(text, separator, path, strict=True))], written
    return [], written


def _as_text(sheets: list[Sheet]) -> Written:
    text = io.StringIO()
    for sheet in sheets:
        csv.writer(text, lineterminator="\n").writerows([[sheet.name], *(row.cells for row in sheet.rows)])
    return Written(text.getvalue())


def _csv_rows(text: str, separator: str, path: Path, strict: bool) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    rows, line = [], 1
    try:
        for cells in reader:
            place, line = Place(str(path), line), reader.line_num + 1
            if any(cells := [cell.strip() for cell in cells]):
                rows.append(Row(cells, place))
    except csv.Error as error:
        raise InputError(
            f"this cannot be read as CSV: {error}. Check its quotes.", Place(str(path), line)
        ) from None
    return rows


def _workbook(data: bytes, path: Path) -> list[Sheet]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no values
            if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
                cause = f"unpacked, it is larger than the limit of {limits.WORKBOOK_BYTES >> 20} MiB."
                raise InputError(cause, Place(str(path)))
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved).worksheets
                for saved in (True, False)
            )
            return [
                Sheet(sheet.title, [*_sheet_rows(sheet, typed, archive, f"{path} ({sheet.title})")])
                for sheet, typed in zip(values, formulas, strict=True)
            ]
    except InputError:
        raise
    except Exception as error:  # a damaged workbook can raise anything
        cause = f"this cannot be read as an XLSX workbook ({error}). Save it again as XLSX or CSV."
        raise InputError(cause, Place(str(path))) from None


def _sheet_rows(sheet: Any, typed: Any, archive: zipfile.ZipFile, file: str) -> Iterator[Row]:
    for one in (sheet, typed):
        one.reset_dimensions()  # programs often state them wrongly
    merged, above, count = _merged_downwards(archive.read(sheet._worksheet_path), file), list[str](), 0
    for number, (cells, formulas) in enumerate(zip(sheet.iter_rows(), typed.iter_rows(), strict=True), 1):
        if (count := count + max(1, len(cells))) > limits.CELLS:
            raise InputError(_TOO_MANY, Place(file, number))
        texts = [_cell_text(*pair, Place(file, number)) for pair in zip(cells, formulas, strict=True)]
        for column in merged.get(number, ()):
            texts += [""] * (column + 1 - len(texts))
            texts[column] = "".join(above[column : column + 1])
        if any(above := texts):
            yield Row(texts, Place(file, number))


def _merged_downwards(xml: bytes, file: str) -> dict[int, list[int]]:
    """For each row, the columns in which a merged cell reaches down into it."""
    from openpyxl.utils import range_boundaries

    merged: dict[int, list[int]] = {}
    count = 0
    for reference in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml):
        left, top, _, bottom = (int(edge or 0) for edge in range_boundaries(reference.decode()))
        if (count := count + bottom - top) > limits.CELLS:
            raise InputError(_TOO_MANY, Place(file))
        for row in range(top + 1, bottom + 1):
            merged.setdefault(row, []).append(left - 1)
    return merged


def _cell_text(cell: Any, typed: Any, place: Place) -> str:
    if cell.value is None and typed.data_type == "f" and cell.data_type != "str":
        cause = (
            f"the formula in {typed.coordinate} has no value yet. Open and save the file in a spreadsheet."
        )
        raise InputError(cause, place)
    return "" if cell.value is None else with_plain_spaces(str(cell.value)).strip()
