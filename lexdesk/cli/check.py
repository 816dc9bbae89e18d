"""`lexdesk check`"""

from argparse import Namespace

from lexdesk.cli.existing import existing_library, finished_search
from lexdesk.cli.terminal import ProgressBar, plain, print_json, results, tell
from lexdesk.core.display import clipped, count_of
from lexdesk.core.errors import ExportError
from lexdesk.core.records import Contract
from lexdesk.export.answer_text import remarks
from lexdesk.export.record import Record
from lexdesk.playbook import CitedClause, Finding, Result, Triage
from lexdesk.playbook.reports import RESULT_WORDS, standing_of, verdict_in_words

_COLOURS = {Result.FAIL: "red", Result.UNSURE: "yellow"}


def run(arguments: Namespace) -> int:
    with existing_library(arguments.library) as library:
        found = None if arguments.query is None else finished_search(library, arguments.query)
        if found and found.hint:
            tell(found.hint)
        triage = library.playbooks.check(arguments.playbook, found.contract_ids if found else None, arguments.company)
        if arguments.brief:
            if len(triage.ranked) != 1:
                raise ExportError(
                    f"A brief is of one contract, not {len(triage.ranked):,}. Pick it with --query file:NAME."
                )
            library.playbooks.export_brief(arguments.brief, triage.ranked[0], triage, notes=arguments.notes)
        if arguments.report:
            with ProgressBar("Writing") as bar:
                library.playbooks.export_report(arguments.report, triage, notes=arguments.notes, on_progress=bar.count)
        contracts = {contract.id: contract for contract in library.contracts(triage.ranked)}
        for contract in (contracts[one] for one in triage.ranked if one in contracts):
            print_json(_record(triage, contract)) if arguments.json else _print(triage, contract)
    counts = triage.counts()
    totals = ", ".join(f"{counts[result]:,} {result}" for result in RESULT_WORDS)
    tell(f"{count_of(counts.total(), 'contract')} against {triage.playbook.name}: {totals}.")
    if triage.needs_company:
        tell("Some rules depend on which party you are. Name your company in the window, or with --company.")
    return 0


def _record(triage: Triage, contract: Contract) -> Record:
    findings = triage.findings(contract.id)
    clauses = triage.clauses(contract.id, findings)
    return {
        "path": str(contract.source),
        "result": triage.result(contract.id),
        "remarks": remarks(contract),
        "findings": list(map(_finding_record, findings, clauses)),
    }


def _finding_record(finding: Finding, clause: CitedClause | None) -> Record:
    return {
        "rule": finding.rule.name,
        "result": finding.result,
        "reason": finding.reason,
        "severity": finding.rule.severity,
        "advice": finding.rule.advice,
        "field": finding.field_id or None,
        "clause": clause and {"text": clause.text, "page": clause.page, "citation": clause.citation},
        "accepted": finding.acceptance,
    }


def _print(triage: Triage, contract: Contract) -> None:
    findings = triage.deviations(contract.id) if contract.pages else []
    verdict = verdict_in_words(findings) if contract.pages else "Not read"
    lines = [plain(f"{contract.source}: {verdict.lower()}", "bold")]
    lines += [plain(f"  {warning}", "dim")] if (warning := remarks(contract)) else []
    for finding, clause in zip(findings, triage.clauses(contract.id, findings), strict=True):
        line = plain(f"  {standing_of(finding):16}", _COLOURS[finding.result] if finding.is_open else "green")
        lines.append(line.append(plain(f"{finding.reason} Rule: {finding.rule.name}", "default")))
        lines += [plain(f"{'':18}{clause.citation}: {clipped(clause.text, 200)}", "dim")] if clause else []
    for line in lines:
        results().print(line, soft_wrap=True)
