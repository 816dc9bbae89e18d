"""`lexdesk add`"""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rich.table import Column

from lexdesk.cli.existing import bring_up_to_date, tell_alerts
from lexdesk.cli.terminal import ProgressBar, ask_password, can_ask, plain, print_json, results, results_table, tell
from lexdesk.core.display import STATE_WORDS, count_of
from lexdesk.core.errors import MissingPathError
from lexdesk.core.options import ReadOptions
from lexdesk.core.records import Contract, FileState
from lexdesk.core.settings import load_settings
from lexdesk.jobs.scanning import NOT_THERE
from lexdesk.library import Library

_UNREAD = (FileState.LOCKED, FileState.FAILED, FileState.WAITING)


def run(arguments: Namespace) -> int:
    options = ReadOptions(arguments.ocr or load_settings().ocr_driver)
    with Library(arguments.library) as library:
        missing: list[str] = []
        try:
            with ProgressBar("Adding") as bar:
                contracts = library.add(arguments.paths, options=options, on_progress=bar.show)
        except MissingPathError as error:
            contracts, missing = error.contracts, error.paths
            tell(f"lexdesk: {error}")
        if can_ask():
            contracts = [_unlocked(library, contract, options) for contract in contracts]
        if arguments.json:
            for path in missing:
                print_json({"path": path, "state": FileState.FAILED.value, "pages": 0, "message": NOT_THERE})
            for contract in contracts:
                print_json(
                    {
                        "path": str(contract.source),
                        "state": contract.state.value,
                        "pages": contract.pages,
                        "message": contract.message,
                        "alerts": [alert.text for alert in contract.alerts],
                    }
                )
        elif contracts:
            _print_files(contracts)
        tell_alerts(contracts)
        states = Counter(STATE_WORDS[contract.state].lower() for contract in contracts)
        counts = ", ".join(f"{count:,} {state}" for state, count in states.most_common())
        summary = f"{count_of(len(contracts), 'file')} in {library.path}: {counts}."
        tell(summary if contracts else "No contracts were found there.")
        bring_up_to_date(library)
    return int(bool(missing) or any(contract.state in _UNREAD for contract in contracts))


def _unlocked(library: Library, contract: Contract, options: ReadOptions) -> Contract:
    while contract.state is FileState.LOCKED and (password := ask_password(contract.source)):
        library.reanalyse([contract.id], options=replace(options, password=password))
        contract = library.contract(contract.id)
    return contract


def _print_files(contracts: Sequence[Contract]) -> None:
    columns = (Column("File", overflow="fold"), "State", Column("Pages", justify="right"), "Note")
    table = results_table(*columns)
    # Problems come last, where they stay on the screen.
    for contract in sorted(contracts, key=lambda contract: (contract.state in _UNREAD, bool(contract.message))):
        table.add_row(
            plain(contract.source.name),
            plain(STATE_WORDS[contract.state], "red" if contract.state in _UNREAD else ""),
            str(contract.pages or ""),
            plain(contract.message),
        )
    results().print(table)
