"""Turns the bytes of a CSV or xlsx file into rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from typing import NamedTuple

from ftfy import guess_bytes
from openpyxl import load_workbook

from rules.engine.refusals import Invalid
from rules.imports.cells import tidy
from rules.imports.columns import header_of

MAX_UNPACKED_BYTES = 20 * 1024 * 1024
MAX_ROWS = 20_000
MAX_COLUMNS = 100
_EXCEL_ROWS = 2**20
_HEADER_WITHIN = 50
_NOT_A_SPREADSHEET = "That is not a file that can be read here. Save it as xlsx or CSV (UTF-8)."


class Row(NamedTuple):
    sheet: str
    number: int
    cells: list[str]


def _text_of(data: bytes) -> str:
    """Excel on Windows still saves CSV in its own code page, dashes included."""
    try:
        return guess_bytes(data)[0]
    except UnicodeDecodeError:
        raise Invalid(_NOT_A_SPREADSHEET) from None


def rows_of(data: bytes) -> list[Row]:
    """The rows that hold something, numbered as a spreadsheet shows them."""
    source = _workbook(data) if data.startswith(b"PK\x03\x04") else _csv(_text_of(data))
    rows = list(islice((row for row in source if any(row.cells)), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise Invalid(f"That file has more than {MAX_ROWS:,} rows. Split it.")
    return rows


def _csv(text: str) -> Iterator[Row]:
    def records(delimiter: str) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline=None)
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            yield [tidy(cell) for cell in cells[:MAX_COLUMNS]]

    def columns_found(delimiter: str) -> int:
        with suppress(csv.Error):
            for cells in islice(records(delimiter), _HEADER_WITHIN):
                if header := header_of(cells):
                    return len(header.places)
        return 0

    delimiter = max(",;\t|", key=columns_found)
    if "\0" in text and not columns_found(delimiter):
        raise Invalid(_NOT_A_SPREADSHEET)
    number = 0
    try:
        for number, cells in enumerate(records(delimiter), 1):
            yield Row("", number, cells)
    except csv.Error:
        raise Invalid(f"Row {number + 1}: a quotation mark is misplaced or never closed.") from None


def _workbook(data: bytes) -> Iterator[Row]:
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > (
            MAX_UNPACKED_BYTES
        ):
            raise Invalid("That workbook is too large. Copy its monsters and items to a new one.")
        yield from islice(_cells(data), _EXCEL_ROWS)
    except Invalid:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything.
        raise Invalid(_NOT_A_SPREADSHEET) from error


def _cells(data: bytes) -> Iterator[Row]:
    with warnings.catch_warnings(action="ignore"):  # They are about styles, which we do not read.
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    with closing(workbook):
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # Writers often misstate them.
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                cells = ["" if each is None else tidy(str(each)) for each in values[:MAX_COLUMNS]]
                yield Row(sheet.title, number, cells)
