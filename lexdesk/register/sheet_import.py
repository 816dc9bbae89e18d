"""A register's columns, taken into the library. What can't be placed for certain is listed and left out."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sqlite_utils import Database

from lexdesk.core.display import count_of
from lexdesk.core.errors import DateOrderError, LexDeskError
from lexdesk.core.fields import Field, Group, ValueType, slug
from lexdesk.core.sums import currencies_named, sum_parts
from lexdesk.register import guessing
from lexdesk.register.cell_values import parsed, split_list
from lexdesk.register.column_names import LONGEST_NAME, OF_AN_EXPORT, free_name, new_column
from lexdesk.register.row_matching import Names
from lexdesk.register.sheets import FILE_HEADINGS, Sheet
from lexdesk.store import own_columns, queries
from lexdesk.store.typed import one_line

_ALWAYS_FILES = FILE_HEADINGS[: FILE_HEADINGS.index("pdf")]
_REMARK = "register"


class Problem(NamedTuple):
    """A row, or one cell of it, that was left out."""

    sheet: str  # empty for the only one
    row: int
    file: str
    message: str

    def __str__(self) -> str:
        return f"{', '.join(filter(None, (self.sheet, f'Row {self.row}', self.file)))}: {self.message}"


@dataclass(slots=True)
class Imported:
    rows: int = 0
    matched: int = 0
    columns: list[Field] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def __str__(self) -> str:
        kinds = ", ".join(f"{one.label} ({own_columns.KINDS[one.value_type].lower()})" for one in self.columns)
        return f"{self.matched:,} of {count_of(self.rows, 'row')} matched a contract. Columns: {kinds}."


class _ImportedCell(NamedTuple):
    place: Problem  # with no message yet
    contract_id: int | None
    text: str


def import_sheets(db: Database, sheets: Sequence[Sheet], reserved: Collection[str], day_first: bool | None) -> Imported:
    """An empty cell leaves the library's value alone."""
    result, names = Imported(), Names(queries.contracts(db))
    by_heading: dict[str, list[_ImportedCell]] = {}
    for sheet in [sheet for sheet in sheets if _is_an_export(sheet)] or sheets:
        _gather(db, sheet, names, by_heading, result)
    if not by_heading:
        raise LexDeskError("The register has no column of your own beside its file names.")
    texts = {heading: [entry.text for entry in entries] for heading, entries in by_heading.items()}
    columns = {heading: _column_for(db, heading, texts[heading], reserved) for heading in by_heading}
    dates = [text for heading, one in columns.items() if one.value_type is ValueType.DATE for text in texts[heading]]
    day_first = guessing.date_order(dates) if day_first is None else day_first
    for heading, column in columns.items():
        own_order = guessing.date_order(texts[heading]) if column.value_type is ValueType.DATE else None
        _fill(db, column, heading, by_heading[heading], day_first if own_order is None else own_order, result)
    if not result.matched:
        example = f" {result.problems[0]}" if result.problems else ""
        raise LexDeskError(f"No row of the register names one contract in this library.{example}")
    result.columns, result.changed = list(columns.values()), sorted(set(result.changed))
    result.problems.sort()
    return result


def _gather(
    db: Database, sheet: Sheet, names: Names, by_heading: dict[str, list[_ImportedCell]], result: Imported
) -> None:
    slugs, rows = list(map(slug, sheet.headings)), sheet.rows.values()
    candidates = [slugs.index(one) for one in FILE_HEADINGS if one in slugs]
    file_at = max(candidates, key=lambda at: sum(bool(names.find(row[at])) for row in rows))
    path_at = next((slugs.index(one) for one in ("path", "file_path", "folder") if one in slugs), file_at)
    headings = _own_headings(db, sheet, file_at, by_heading)
    for heading in headings.values():
        by_heading.setdefault(heading, [])
    for number, row in sheet.rows.items():
        place = Problem(sheet.name, number, one_line(row[file_at]), "")
        found = names.find(row[file_at], row[path_at])
        if not found and _is_a_total(row):
            continue
        contract_id = found[0].duplicate_of or found[0].id if len(found) == 1 else None
        if stray := [text for at, text in enumerate(row) if text.strip() and not sheet.headings[at].strip()]:
            result.problems.append(place._replace(message=f"“{one_line(stray[0])}” is in a column with no heading."))
            is_shifted = bool(row[-1].strip()) and not sheet.headings[-1].strip() and sheet.is_csv
            contract_id = None if is_shifted else contract_id  # a comma too many has moved its cells along
        if len(found) > 1:
            paths = "; ".join(str(one.source) for one in found[:3])
            result.problems.append(
                place._replace(message=f"{len(found)} files have this name. Add its folder: {paths}")
            )
        elif not found:
            cause = "No file in the library has this name." if place.file else "It names no file."
            result.problems.append(place._replace(message=cause))
        result.rows += 1
        result.matched += contract_id is not None
        for at, heading in headings.items():
            if row[at].strip():
                by_heading[heading].append(_ImportedCell(place, contract_id, row[at].strip()))


def _is_a_total(row: list[str]) -> bool:
    return slug(next(filter(str.strip, row))) in ("total", "totals", "grand_total", "subtotal")


def _is_an_export(sheet: Sheet) -> bool:
    return {"file_status", "path"} <= set(map(slug, sheet.headings))


def _own_headings(db: Database, sheet: Sheet, file_at: int, known: Collection[str]) -> dict[int, str]:
    """The user's headings. In one of LexDesk's exports that is imported again, its own columns are left out."""
    plain = [one_line(heading)[:LONGEST_NAME].strip() for heading in sheet.headings]
    passed_over = {""}
    if _is_an_export(sheet):
        fields = queries.fields(db)
        labels = [*OF_AN_EXPORT, *(one.label.casefold() for one in fields if one.group is not Group.OWN)]
        labels += [f"{one.label.casefold()}: currency" for one in fields if one.value_type is ValueType.SUM]
        passed_over |= {form[:LONGEST_NAME].strip() for label in labels for form in (label, f"{label}: details")}
    spellings = {heading.casefold(): heading for heading in known}
    headings: dict[int, str] = {}
    for at, heading in enumerate(plain):
        if at != file_at and heading.casefold() not in passed_over and slug(heading) not in _ALWAYS_FILES:
            count = sum(other.casefold() == heading.casefold() for other in plain[: at + 1])
            numbered = f"{heading[: LONGEST_NAME - 4]} {count}" if count > 1 else heading
            headings[at] = spellings.get(numbered.casefold(), numbered)
    return headings


def _column_for(db: Database, heading: str, texts: list[str], reserved: Collection[str]) -> Field:
    """The column of that name, or else a new one. A pick-list gains the choices that the register uses."""
    fields, entries = queries.fields(db), list(map(one_line, texts))
    others = [one for one in fields if one.group is not Group.OWN]
    name = free_name(heading, others, _REMARK)
    column = next((one for one in own_columns.fields(db) if one.label.casefold() == name.casefold()), None)
    column = column or new_column(name, guessing.kind_of(heading, entries), (), fields, reserved, id_from=heading)
    if column.value_type is ValueType.CHOICE:
        column = replace(column, choices=split_list([*column.choices, *entries]))
    own_columns.save(db, column)
    return column


def _fill(
    db: Database, column: Field, heading: str, entries: list[_ImportedCell], day_first: bool | None, result: Imported
) -> None:
    has_commas = guessing.has_decimal_commas([entry.text for entry in entries])
    is_measured = column.value_type in (ValueType.DATE, ValueType.SUM)
    given: dict[int, dict[tuple[str, ...], Problem]] = defaultdict(dict)
    for place, contract_id, text in entries:
        if contract_id is None or (is_measured and guessing.is_nothing(text)):
            continue
        try:
            values = parsed(column, text, day_first=day_first, has_decimal_commas=has_commas)
        except DateOrderError as error:
            raise DateOrderError(str(place._replace(message=f"Under {heading}, {error}"))) from error
        except LexDeskError as error:
            result.problems.append(place._replace(message=f"Under {heading}, {error}"))
        else:
            values = _in_currency_of(heading, values) if column.value_type is ValueType.SUM else values
            given[contract_id].setdefault(values, place)
    alike = defaultdict(list)
    for contract_id, places in given.items():
        if len(places) == 1:
            alike[next(iter(places))].append(contract_id)
            continue
        rows = ", ".join(str(place.row) for place in places.values())
        cause = f"Rows {rows} are about the same contract, or identical copies of it, and differ under {heading}."
        result.problems += [place._replace(message=cause) for place in places.values()]
    for values, ids in alike.items():
        result.changed += own_columns.enter(db, ids, column, values)


def _in_currency_of(heading: str, values: tuple[str, ...]) -> tuple[str, ...]:
    """A bare number under "Value (EUR)" is in euros."""
    named = currencies_named(heading)
    return tuple(f"{named[0]} {value}" if named and not sum_parts(value)[0] else value for value in values)
