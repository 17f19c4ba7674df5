"""Finds the tables of monsters and items in a spreadsheet, and writes them out again."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font

from rules.book import book
from rules.engine.content import Content, Item, Monster
from rules.engine.refusals import Invalid
from rules.engine.schema import slug_of
from rules.engine.terms import listed
from rules.homebrew import free_slug
from rules.imports.cells import is_nothing
from rules.imports.columns import HEADINGS, Header, Shelf, header_of
from rules.imports.entries import RowReader, cells_of
from rules.imports.reading import Reading, Remark
from rules.imports.tables import Row, rows_of

Record = tuple[Row, Header, dict[str, str]]

_NO_TABLE = "No row names the columns. Monsters need Name and HP, and items Name and Price."
_NOT_XML = re.compile("[\ufffe\uffff]")
_WIDTHS = {"Name": 24, "Description": 40, "Attacks": 70, "Effect": 60, "HP": 7, "Armor": 7}


def read_spreadsheet(data: bytes, known: Content) -> Reading:
    """An entry with the name of one in `known` is a new version of it."""
    reading = Reading()
    shelves = {shelf: _Shelf(shelf, getattr(known, shelf), reading) for shelf in HEADINGS}
    records = []
    for _, rows in groupby(rows_of(data), key=lambda row: row.sheet):
        records += _records(list(rows), reading)
    for row, header, given in records:
        shelves[header.shelf].read(row, header, given)
    if not records and not reading.problems:
        untitled = any(_NO_TABLE in remark.text for remark in reading.warnings)
        raise Invalid("That file holds no monsters or items." + f" {_NO_TABLE}" * untitled)
    reading.content = Content.model_validate({s: each.found for s, each in shelves.items()})
    return reading


def _records(rows: list[Row], reading: Reading) -> list[Record]:
    records: list[Record] = []
    header = None
    for row in rows:
        if found := _new_header(row, header):
            header = found
            if found.extra:
                text = f"These columns are not used: {listed(found.extra)}."
                reading.warnings.append(Remark(text, row.sheet, row.number))
        elif header:
            _add(records, row, header, reading)
    if header:
        return records
    nameless = ((row, header_of(["Name", *row.cells], row.sheet)) for row in rows)
    if start := next((row for row, found in nameless if found and len(found.places) > 3), None):
        reading.problems.append(Remark("A Name column is missing.", start.sheet, start.number))
    else:
        reading.warnings.append(Remark(f"Passed over. {_NO_TABLE}", rows[0].sheet))
    return records


def _new_header(row: Row, current: Header | None) -> Header | None:
    if current and any(cell.isdecimal() for cell in row.cells):
        return None
    header = header_of(row.cells, row.sheet)
    if header is None or (current and len(header.extra) >= len(header.places)):
        return None
    # In the book's list of items, the description is the effect.
    if header.shelf == "items" and "Effect" not in header.places and "Description" in header.places:
        header.places |= {"Effect": header.places["Description"], "Description": []}
    return header


def _add(records: list[Record], row: Row, header: Header, reading: Reading) -> None:
    cells = ["" if is_nothing(cell) else cell for cell in row.cells]
    cells += [""] * (len(header.headings) - len(cells))
    given = {
        column: "\n".join(filter(None, (cells[place] for place in places)))
        for column, places in header.places.items()
    }
    filled = {column for column, text in given.items() if text}
    lone = sum(map(bool, row.cells)) == 1 and sum(map(bool, header.places.values())) > 3
    if not row.sheet and any(cells[len(header.headings) :]):
        text = "It has more cells than there are columns. Put quotation marks around a list."
        reading.problems.append(Remark(text, row.sheet, row.number))
    elif filled == {"Attacks"} and records and records[-1][1] is header:
        records[-1][2]["Attacks"] += f"\n{given['Attacks']}"
    elif not filled or lone or re.fullmatch(r"(grand )?totals?:?", given["Name"].lower()):
        text = f"Passed over “{next(filter(None, row.cells))[:40]}” as a title or a total."
        reading.warnings.append(Remark(text, row.sheet, row.number))
    else:
        records.append((row, header, given))


class _Shelf:
    def __init__(self, shelf: Shelf, known: Sequence[Monster | Item], reading: Reading) -> None:
        self.shelf, self.reading = shelf, reading
        self.by_name = {slug_of(entry.name): entry for entry in known}
        self.taken = {entry.slug for entry in known}
        self.rows: dict[str, Row] = {}
        self.found: list[Monster | Item] = []

    def read(self, row: Row, header: Header, given: dict[str, str]) -> None:
        name = given["Name"]
        known = self.by_name.get(slug_of(name))
        reader = RowReader(given, known.slug if known else free_slug(name, self.taken), row.sheet)
        self.taken.add(reader.slug)
        first = self.rows.setdefault(slug_of(name), row)
        original = book().items.get(reader.slug) if self.shelf == "items" else None
        if not name:
            reader.problems.append(("Name", "The name is missing."))
        elif first is not row:
            reader.problems.append(("Name", f"{name[:60]} is also in row {first.number}."))
        elif original and given.get("Price", "") in ("", str(original.price)):
            text = f"Passed over, as the book has {name}. Rename it to make a version of your own."
            reader.warnings.append(("Name", text))
        elif original:
            reader.problems.append(("Name", f"The book already has {name}. Rename yours."))
        elif entry := self._entry(reader, known):
            self.found.append(entry)
        for remarks, kept in (
            (reader.problems, self.reading.problems),
            (reader.warnings, self.reading.warnings),
        ):
            kept += [Remark(text, row.sheet, row.number, header.heading(c)) for c, text in remarks]

    def _entry(self, reader: RowReader, known: Monster | Item | None) -> Monster | Item | None:
        if self.shelf == "items":
            return reader.item(known if isinstance(known, Item) else None)
        return reader.monster(known if isinstance(known, Monster) else None)


def _table(content: Content, shelf: Shelf) -> Iterator[list[str]]:
    yield list(HEADINGS[shelf])
    for cells in map(cells_of, getattr(content, shelf)):
        yield [cells[heading] for heading in HEADINGS[shelf]]


def write_csv(content: Content, shelf: Shelf) -> bytes:
    text = io.StringIO()
    for row in _table(content, shelf):
        # The apostrophe keeps a spreadsheet from running the text as a formula.
        csv.writer(text).writerow(re.sub(r"^(?='*[=+@-])", "'", cell) for cell in row)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(content: Content) -> bytes:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    for shelf, headings in HEADINGS.items():
        sheet = workbook.create_sheet(shelf.title())
        sheet.freeze_panes = "B2"
        for number, row in enumerate(_table(content, shelf), 1):
            for place, (heading, text) in enumerate(zip(headings, row, strict=True), 1):
                figure = number > 1 and heading in ("HP", "Armor", "Price")
                cell = sheet.cell(number, place, int(text) if figure else _NOT_XML.sub("", text))
                cell.data_type, cell.alignment = "n" if figure else "s", wrapped
                if number == 1:
                    cell.font = bold
                    sheet.column_dimensions[cell.column_letter].width = _WIDTHS.get(heading, 16)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
