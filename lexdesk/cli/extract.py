"""`lexdesk extract`"""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from lexdesk.cli.terminal import ProgressBar, ask_password, can_ask, plain, print_json, results, results_table, tell
from lexdesk.core.analysis import Analysis, Outcome, ReadStatus
from lexdesk.core.answer import Status
from lexdesk.core.display import count_of, lacks_value
from lexdesk.core.fields import CONTRACT_TYPE, DEADLINE_FIELDS, FIELDS, Field
from lexdesk.core.liability import unlimited_words
from lexdesk.core.options import ReadOptions
from lexdesk.core.settings import load_settings
from lexdesk.derivation.deadline_answers import with_deadlines
from lexdesk.export.answer_text import answer_words, details_line
from lexdesk.export.record import outcome_record
from lexdesk.export.selection import chosen_fields
from lexdesk.library import extract


def run(arguments: Namespace) -> int:
    fields = chosen_fields(FIELDS + DEADLINE_FIELDS, arguments.fields)
    options = ReadOptions(arguments.ocr or load_settings().ocr_driver)
    statuses: list[ReadStatus] = []
    locked: list[Outcome] = []

    def report(outcome: Outcome) -> None:
        statuses.append(outcome.status)
        outcome = replace(outcome, analysis=outcome.analysis and with_deadlines(outcome.analysis, date.today()))
        if arguments.json:
            print_json(outcome_record(outcome, arguments.fields))
        elif outcome.analysis is not None:
            _print_answers(outcome, outcome.analysis, fields)
        if outcome.status is not ReadStatus.OK:
            tell(f"{outcome.source}: {outcome.message}")

    with ProgressBar("Reading") as bar:
        for outcome in extract(arguments.paths, options, on_progress=bar.show):
            if outcome.status is ReadStatus.LOCKED and can_ask():
                locked.append(outcome)  # asked for last, so that a prompt never holds up the batch
                continue
            with bar.hidden():
                report(outcome)
    for outcome in locked:
        report(_unlocked(outcome, options))
    if not statuses:
        tell("No contracts were found there.")
    return int(any(status in (ReadStatus.LOCKED, ReadStatus.UNREADABLE) for status in statuses))


def _unlocked(outcome: Outcome, options: ReadOptions) -> Outcome:
    source = outcome.source
    while outcome.status is ReadStatus.LOCKED and (password := ask_password(source)):
        again = list(extract([source.path], replace(options, password=password)))
        outcome = next((other for other in again if other.source == source), outcome)
    return outcome


def _print_answers(outcome: Outcome, analysis: Analysis, fields: Sequence[Field]) -> None:
    table = results_table("Field", "Answer", "Where")
    without: dict[Status, list[str]] = {Status.NOT_FOUND: [], Status.UNKNOWN: []}
    statuses = {field_id: answer.status for field_id, answer in analysis.answers.items()}
    for field in fields:
        answer = analysis.answers[field.id]
        unlimited = unlimited_words(field.id, statuses, analysis.answers[CONTRACT_TYPE].values)
        if answer.status in without and not unlimited:
            without[answer.status].append(field.label)
            continue
        is_firm = answer.status is Status.FOUND and not lacks_value(field, answer.status, answer.values)
        words = plain(answer_words(field, answer.status, answer.values, unlimited), "" if is_firm else "yellow")
        if answer.details:
            words.append("\n").append(plain(details_line(answer.details), "dim"))
        table.add_row(
            plain(field.label),
            words,
            plain(analysis.cite(answer.evidence[0].spans) if answer.evidence and answer.status.is_present else ""),
        )
    console = results()
    console.print(plain(f"{outcome.source} ({count_of(len(analysis.document.pages), 'page')})", "bold"), soft_wrap=True)
    for caution in analysis.cautions:
        console.print(plain(caution.message, "yellow"))
    if table.row_count:
        console.print(table)
    for status, heading in ((Status.NOT_FOUND, "Not found"), (Status.UNKNOWN, "Unknown, as pages were unread")):
        if without[status]:
            console.print(plain(f"{heading}: {', '.join(without[status])}", "dim"))
    console.print()
