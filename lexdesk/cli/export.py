"""`lexdesk export`"""

from argparse import Namespace

from lexdesk.cli.existing import existing_library, finished_search
from lexdesk.cli.terminal import ProgressBar, tell
from lexdesk.core.display import count_of
from lexdesk.core.errors import ExportError


def run(arguments: Namespace) -> int:
    with existing_library(arguments.library) as library:
        if arguments.query is None:
            ids = [contract.id for contract in library.contracts()]
        else:
            found = finished_search(library, arguments.query)
            ids = list(found.contract_ids)
            if not ids:
                raise ExportError(f"The query finds no contract, so nothing was written. {found.hint}".strip())
            if found.hint:
                tell(found.hint)
        ids = library.families.agreements(ids) if arguments.amended else ids
        with ProgressBar("Writing") as bar:
            library.export(
                arguments.out,
                ids=ids,
                field_ids=arguments.fields,
                on_progress=bar.count,
                notes=arguments.notes,
                paths=arguments.paths,
                amended=arguments.amended,
                matter=arguments.matter,
            )
    tell(f"Wrote {count_of(len(ids), 'contract')} to {arguments.out}.")
    return 0
