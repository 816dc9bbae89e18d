"""`lexdesk merge`"""

from argparse import Namespace

from lexdesk.cli.existing import existing_library
from lexdesk.cli.terminal import plain, print_json, results, tell
from lexdesk.core.records import AlertKind


def run(arguments: Namespace) -> int:
    with existing_library(arguments.library) as library:
        merged = library.merge(arguments.other)
        if merged.changed:
            library.teaching.improve()
        for contract in library.contracts(merged.disputed):
            for alert in contract.alerts:
                if alert.kind is AlertKind.DISPUTE and arguments.json:
                    print_json({"path": str(contract.source), "field": alert.field_id, "message": alert.text})
                elif alert.kind is AlertKind.DISPUTE:
                    results().print(plain(f"{contract.source.name}: {alert.text}"), soft_wrap=True)
    for line in (*merged.left_out, str(merged)):
        tell(line)
    return int(bool(merged.left_out))
