"""Matches a colleague's taught fields and columns to ours."""

import re
from collections.abc import Collection
from dataclasses import replace

from sqlite_utils import Database

from lexdesk.core.fields import Field, Group, ValueType
from lexdesk.register.cell_values import split_list
from lexdesk.register.column_names import free_name, new_column
from lexdesk.store import own_columns, queries, renaming, saved_views, taught

_IN_WORDS = {ValueType.TEXT, ValueType.CHOICE}
_NUMBERED_ID = re.compile(r"taught_\d+|my_column(?:_\d+)?")  # which says nothing of the field's name
_REMARK = "merged"

Lessons = dict[Field, tuple[str, ...]]


def merge_fields(db: Database, theirs: Database, reserved: Collection[str]) -> tuple[list[Field], Lessons]:
    """Adds their columns and views, and gives their copy our ids. Gives the new fields, and those to learn."""
    known = list(queries.fields(db))
    free, new_ids, added, lessons = list(known), {}, [], {}
    for field in (*taught.fields(theirs), *own_columns.fields(theirs)):
        ours = _counterpart(field, free)
        if ours is None:
            ours = _named_anew(field, known, reserved)
            known.append(ours)
            added.append(ours)
        else:
            free.remove(ours)
        new_ids[field.id] = ours.id
        if field.group is Group.OWN:
            used = [value for values in own_columns.stored_values(theirs, field.id) for value in values]
            is_list = ours.value_type is ValueType.CHOICE
            own_columns.save(db, replace(ours, choices=split_list([*ours.choices, *field.choices, *used] * is_list)))
            continue
        examples = () if ours in added else taught.examples(db, ours.id)
        if (both := tuple(dict.fromkeys([*examples, *taught.examples(theirs, field.id)]))) != examples or ours in added:
            lessons[ours] = both
    renaming.change_ids(theirs, new_ids)
    saved_views.adopt(db, theirs, new_ids)
    return added, lessons


def _counterpart(field: Field, ours: list[Field]) -> Field | None:
    """Our field that matches theirs: by name or, as either may have been renamed, by id."""
    alike = [
        one
        for one in ours
        if one.group is field.group
        and (one.value_type is field.value_type or {one.value_type, field.value_type} <= _IN_WORDS)
    ]
    name = field.label.casefold()
    by_name = [one for one in alike if one.label.casefold() == name]
    by_id = [one for one in alike if one.id == field.id and not _NUMBERED_ID.fullmatch(one.id)]
    merged_before = [one for one in alike if one.label.casefold().startswith(f"{name} ({_REMARK}")]
    return next(iter([*by_name, *by_id, *merged_before]), None)


def _named_anew(field: Field, known: list[Field], reserved: Collection[str]) -> Field:
    label = free_name(field.label, known, _REMARK)
    is_free = field.id not in {*reserved, *(one.id for one in known)}
    return replace(
        field, label=label, id=field.id if is_free else new_column(label, ValueType.TEXT, (), known, reserved).id
    )
