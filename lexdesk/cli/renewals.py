"""`lexdesk renewals`"""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from datetime import date

from rich.table import Column

from lexdesk.cli.existing import existing_library
from lexdesk.cli.terminal import plain, print_json, results, results_table, tell
from lexdesk.core.display import count_of
from lexdesk.derivation.standing import Certainty, Renewal
from lexdesk.export.record import Record

_DATES = ("term_end", "next_notice_deadline", "notice_opens", "missed_deadline", "option_deadline", "earliest_exit")


def run(arguments: Namespace) -> int:
    with existing_library(arguments.library) as library:
        renewals = library.renewals.on(arguments.today)
        if arguments.within is not None:
            renewals = [one for one in renewals if one.is_due_within(arguments.within) or one.is_undated]
        if arguments.json:
            paths = {contract.id: str(contract.source) for contract in library.contracts()}
            for renewal in renewals:
                print_json(_record(renewal, paths))
        elif renewals:
            (_print_arithmetic if arguments.explain else _print_table)(renewals)
        undated = sum(renewal.is_undated for renewal in renewals)
        tell(f"{count_of(len(renewals), 'agreement')}, {undated:,} of them with dates that are not known.")
        if arguments.calendar:
            library.export_calendar(arguments.calendar, renewals)
            tell(f"Wrote {count_of(sum(one.due is not None for one in renewals), 'date')} to {arguments.calendar}.")
    return 0


def _record(renewal: Renewal, paths: Mapping[int, str]) -> Record:
    decision = renewal.decision
    return {
        "path": paths[renewal.contract_id],
        "status": renewal.standing,
        **{name: _iso(getattr(renewal, name)) for name in _DATES},
        "certainty": renewal.certainty,
        "doubts": renewal.doubts,
        "counterparties": renewal.parties,
        "controlled_by": paths[renewal.controlling_id],
        "also_covers": [paths[one] for one in renewal.members if one != renewal.contract_id],
        "decision": decision and {"kind": decision.kind, "day": _iso(decision.day)},
        "steps": [
            {"text": step.text, "path": paths[step.contract_id], "field": step.field_id, "verified": step.is_verified}
            for step in renewal.steps
        ],
    }


def _iso(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _print_table(renewals: Sequence[Renewal]) -> None:
    short = [Column(title, no_wrap=True) for title in ("Due", "What", "Status", "Earliest exit", "Certainty")]
    table = results_table(*short, Column("Contract", overflow="fold"))
    for renewal in renewals:
        due = renewal.due
        table.add_row(
            _iso(due.day) if due else "unknown" * renewal.is_undated,
            due.what if due else "",
            renewal.standing,
            _iso(renewal.earliest_exit),
            plain(renewal.certainty, "yellow" if renewal.certainty is Certainty.DOUBTFUL else ""),
            plain(renewal.name),
        )
    results().print(table)
    if any(renewal.doubts for renewal in renewals):
        tell("--explain shows the arithmetic and the doubts.")


def _print_arithmetic(renewals: Sequence[Renewal]) -> None:
    console = results()
    for renewal in renewals:
        console.print(plain(f"{renewal.name}: {renewal.standing}, {renewal.certainty}", "bold"), soft_wrap=True)
        for step in renewal.steps:
            console.print(plain(f"  {step.text}"), soft_wrap=True)
        for doubt in renewal.doubts:
            console.print(plain(f"  Doubt: {doubt}", "yellow"), soft_wrap=True)
        console.print()
