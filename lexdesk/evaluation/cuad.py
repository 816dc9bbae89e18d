"""Reads a CUAD release as The Atticus Project publishes it: master_clauses.csv beside a tree of PDFs."""

import ast
import csv
import re
from dataclasses import dataclass
from pathlib import Path

from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import FIELDS_BY_ID, PERPETUAL, Field, ValueType
from lexdesk.core.paths import MODELS
from lexdesk.evaluation.references import Expected
from lexdesk.evaluation.value_matching import letters, name_words

TRAINED_ON = MODELS / "trained_on.txt"
_LABELS = "master_clauses.csv"
_LATEST_SHORT_YEAR = 79
_FORMS_OF_COMPANY = re.compile(r"\b(?:inc|llc|l\.?p|ltd|corp)\b", re.IGNORECASE)
_DESCRIBES_PARTIES = re.compile(r"collectively|individually|referred|together|\bpart(?:y|ies)\b|^each\b", re.IGNORECASE)
_STANDS_FOR_A_NAME = re.compile(r"(?i:xxx|^you$|^franchisee$)|___|^[a-z ]+$|, an?$")


@dataclass(frozen=True, slots=True)
class LabelledContract:
    path: Path
    references: dict[str, Expected]  # by field id


@dataclass(frozen=True, slots=True)
class Release:
    trained_on: list[LabelledContract]
    unseen: list[LabelledContract]
    without_pdf: int


def load_release(folder: Path) -> Release:
    labels = _labels(folder)
    # The labels and the PDFs punctuate some names differently.
    paths = {letters(path.name): path for path in sorted(folder.rglob("*.[pP][dD][fF]"))}
    contracts = {name: LabelledContract(paths[name], labels[name]) for name in labels if name in paths}
    seen = set(map(letters, TRAINED_ON.read_text(encoding="utf-8").splitlines()))
    return Release(
        [contract for name, contract in contracts.items() if name in seen],
        [contract for name, contract in contracts.items() if name not in seen],
        len(labels) - len(contracts),
    )


def _labels(folder: Path) -> dict[str, dict[str, Expected]]:
    if not (folder / _LABELS).is_file():
        raise LexDeskError(f"{folder} is not a CUAD release: it has no {_LABELS}.")
    try:
        with (folder / _LABELS).open(encoding="utf-8-sig", newline="") as file:
            titles, *rows = csv.reader(file)
        fields = [FIELDS_BY_ID[re.sub(r"\W+", "_", title.lower())] for title in titles[1::2]]
        return {
            letters(name): {f.id: _reference(f, *pair) for f, *pair in zip(fields, row[::2], row[1::2], strict=True)}
            for name, *row in rows
        }
    except (csv.Error, KeyError, SyntaxError, ValueError) as error:
        raise LexDeskError(f"{folder / _LABELS} is not laid out as CUAD publishes it.") from error


def _reference(field: Field, listed: str, answer: str) -> Expected:
    pieces = (piece.strip() for passage in ast.literal_eval(listed or "[]") for piece in passage.split("<omitted>"))
    passages = tuple(filter(None, pieces))
    answer = " ".join(answer.split())
    if field.value_type is ValueType.FLAG:
        return Expected(bool(passages), passages=passages)
    if not passages:
        return Expected(False, excluded="a value with no passage" if answer else "")
    if "[" in answer:
        # A date that the contract leaves blank is scored, as any date given for it is wrong.
        is_one_date = field.value_type is ValueType.DATE and ";" not in answer
        return Expected(True, (), passages, "" if is_one_date else "a blank or redacted value")
    try:
        values = _values(field, answer)
    except ValueError:
        return Expected(True, (), passages, "a value in no regular form")
    if not values:
        return Expected(True, (), passages, "a passage with no value")
    # A title counts as the labellers typed it or as the contract prints it.
    return Expected(True, values + passages if field.value_type is ValueType.TEXT else values, passages)


def _values(field: Field, answer: str) -> tuple[str, ...]:
    parts = [part.strip() for part in answer.split(";") if part.strip()]
    match field.value_type:
        case ValueType.NAMES:
            return _parties(parts)
        case ValueType.DATE:
            return tuple(PERPETUAL if part.lower() == PERPETUAL else _date(part) for part in parts)
        case ValueType.DURATION:
            return tuple(PERPETUAL if part.lower() == PERPETUAL else _duration(part) for part in parts)
        case ValueType.PLACES:
            return tuple(parts)
        case _:
            return (answer,) if answer else ()


def _date(typed: str) -> str:
    month, day, year = map(int, typed.split("/"))
    century = 0 if year > 99 else 2000 if year <= _LATEST_SHORT_YEAR else 1900
    return f"{century + year}-{month:02}-{day:02}"


def _duration(typed: str) -> str:
    *_, count, unit = typed.lower().split()
    if "," in typed or unit.removesuffix("s") not in ("day", "week", "month", "year"):
        raise ValueError(typed)
    return f"P{int(count.strip('()'))}{unit[0].upper()}"


def _parties(parts: list[str]) -> tuple[str, ...]:
    """Legal names, without the defined names and the collective names that the labels list among them."""
    names = []
    for index, part in enumerate(parts):
        name = re.match(r"\(*([^(\"“]*)", part)[1].strip(" ,")  # type: ignore[index]  # matches any text
        earlier = " ".join(name_words(" ".join(parts[:index])))
        members = [" ".join(name_words(member)) for member in re.split(",| and ", name)]
        if sum(len(member) > 1 and member in earlier for member in members) > 1:
            continue
        if len(name) > 45 and len(_FORMS_OF_COMPANY.findall(name)) > 1:
            raise ValueError(f"Several companies run together: {name}")
        if name and not _DESCRIBES_PARTIES.search(name) and not _STANDS_FOR_A_NAME.search(name):
            names.append(name)
    return tuple(names)
