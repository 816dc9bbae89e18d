"""`lexdesk ask`"""

from argparse import Namespace
from collections import Counter

from lexdesk.cli.existing import existing_library
from lexdesk.cli.terminal import ProgressBar, plain, print_json, results, tell
from lexdesk.core.records import Contract
from lexdesk.export.record import Record
from lexdesk.questions import Reply, Response

_STYLES = {Response.YES: "bold green", Response.NO: "bold red", Response.UNSURE: "yellow", Response.SILENT: "dim"}


def run(arguments: Namespace) -> int:
    question = " ".join(arguments.question)
    with existing_library(arguments.library) as library:
        field = library.questions.check(question)
        if arguments.save is not None:
            kept = library.teaching.teach(arguments.save, question=question, stop=lambda: True)
        contracts = {contract.id: contract for contract in library.contracts()}
        tally: Counter[Response] = Counter()
        with ProgressBar("Asking") as bar:
            for reply in library.questions.ask(question, contracts):
                tally[reply.answer] += 1
                with bar.hidden():
                    (_print_record if arguments.json else _print_reply)(contracts[reply.contract_id], reply)
                bar.count(tally.total(), len(contracts))
        tell(f"{', '.join(f'{tally[response]:,} {response}' for response in Response)}.")
        if field:
            tell(f"Answered by the field “{field.label}”.")
        if arguments.save is not None:
            library.teaching.catch_up()
            tell(f"Kept as the field {kept.id}.")
    return 0


def _print_record(contract: Contract, reply: Reply) -> None:
    record: Record = {"path": str(contract.source), "answer": reply.answer.value, "values": list(reply.values)}
    optional = {
        "value_in_words": reply.value_in_words,
        "speaks_of": reply.speaks_of,
        "message": reply.remark,
        "review": reply.verdict,
    }
    evidence = [
        {"text": one.text, "score": round(one.evidence.score, 5), "page": one.page, "citation": one.citation}
        for one in reply.passages
    ]
    print_json(record | {key: value for key, value in optional.items() if value} | {"evidence": evidence})


def _print_reply(contract: Contract, reply: Reply) -> None:
    console = results()
    console.print(
        plain(f"{reply.answer:6}", _STYLES[reply.answer]), plain(str(contract.source), "bold"), soft_wrap=True
    )
    quoted = [f"“{one.text}” ({one.citation})" for one in reply.passages[:1] if reply.answer is not Response.SILENT]
    party = reply.speaks_of and f"The clause speaks of {reply.speaks_of}."
    for line in filter(None, (reply.value_in_words, *quoted, party, reply.remark)):
        console.print(plain(f"       {line}"), soft_wrap=True)
