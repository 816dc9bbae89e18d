"""`lexdesk search`"""

from argparse import Namespace
from collections.abc import Sequence

from rich import box
from rich.table import Column, Table

from lexdesk.cli.existing import existing_library, finished_search
from lexdesk.cli.terminal import plain, print_json, results, tell
from lexdesk.core.display import count_of
from lexdesk.core.records import Contract, Hit
from lexdesk.export.record import Record


def run(arguments: Namespace) -> int:
    query = " ".join(arguments.query)
    with existing_library(arguments.library) as library:
        found = finished_search(library, query, arguments.limit)
        for contract_id in found.contract_ids:
            contract, hits = library.contract(contract_id), library.hits(f"{query} ", contract_id)
            if arguments.json:
                print_json({"path": str(contract.source), "hits": [_hit_record(hit) for hit in hits]})
            else:
                _print_hits(contract, hits)
    if not arguments.json:
        tell(f"{count_of(len(found.contract_ids), 'contract')}.")
    if found.hint:
        tell(found.hint)
    return 0


def _hit_record(hit: Hit) -> Record:
    return {"text": hit.snippet, "matches": hit.snippet_matches, "page": hit.page, "citation": hit.citation}


def _print_hits(contract: Contract, hits: Sequence[Hit]) -> None:
    console = results()
    console.print(plain(str(contract.source), "bold"), soft_wrap=True)
    if not hits:
        return
    table = Table(Column(style="cyan", width=20), Column(), box=box.SIMPLE_HEAD, show_header=False, show_edge=False)
    for hit in hits:
        snippet = plain(hit.snippet)
        for match in hit.snippet_matches:
            snippet.stylize("bold yellow", *match)
        table.add_row(plain(hit.citation), snippet)
    console.print(table, "")
