"""`lexdesk columns`"""

from argparse import Namespace

from lexdesk.cli.existing import existing_library, finished_search
from lexdesk.cli.terminal import plain, print_json, results, results_table, tell
from lexdesk.core.display import count_of
from lexdesk.core.errors import DateOrderError, LexDeskError
from lexdesk.library import Library
from lexdesk.store.own_columns import KINDS


def run(arguments: Namespace) -> int:
    if (arguments.set is None) != (arguments.query is None):
        raise LexDeskError("--set and --query go together: the query chooses the contracts that get the value.")
    with existing_library(arguments.library) as library:
        library.reviewer = arguments.reviewer or library.reviewer
        if arguments.sheet:
            return _import(library, arguments)
        if arguments.add:
            column = library.columns.add(arguments.add, arguments.kind, arguments.choices.split(","))
            tell(f"Added {column.label}. Search it with {column.id}:")
        elif arguments.remove:
            library.columns.remove(arguments.remove)
            tell(f"Removed {arguments.remove}.")
        elif arguments.set:
            found = finished_search(library, arguments.query)
            if not found.contract_ids:
                raise LexDeskError(f"The query finds no contract, so nothing was set. {found.hint}".strip())
            changed = library.columns.set(found.contract_ids, *arguments.set)
            tell(f"Changed {count_of(len(changed), 'contract')}. {found.hint}".strip())
        else:
            _list(library, arguments.json)
    return 0


def _import(library: Library, arguments: Namespace) -> int:
    day_first = None if arguments.dates is None else arguments.dates == "day-first"
    try:
        imported = library.columns.import_sheet(arguments.sheet, day_first=day_first)
    except DateOrderError as error:
        raise LexDeskError(f"{error} Nothing was imported. Add --dates day-first or --dates month-first.") from error
    for problem in imported.problems:
        if arguments.json:
            print_json(problem._asdict())
        else:
            results().print(plain(str(problem)), soft_wrap=True)
    tell(str(imported))
    return int(bool(imported.problems))


def _list(library: Library, as_json: bool) -> None:
    table = results_table("Id", "Name", "Kind", "Filled in", "Choices")
    for column in library.columns.all():
        kind, filled = KINDS[column.value_type].lower(), sum(bool(c.values) for c in library.column(column.id).values())
        if as_json:
            print_json(
                {"id": column.id, "name": column.label, "kind": kind, "filled": filled, "choices": column.choices}
            )
        table.add_row(column.id, plain(column.label), kind, f"{filled:,}", plain(", ".join(column.choices)))
    if not table.rows:
        tell("This library has no columns of your own yet. --add or --import makes them.")
    elif not as_json:
        results().print(table)
