"""`lexdesk evaluate`"""

from argparse import Namespace
from collections.abc import Mapping

import msgspec
from rich.table import Column, Table

from lexdesk.cli.terminal import ProgressBar, plain, print_json, results, results_table
from lexdesk.core.display import count_of
from lexdesk.evaluation import Report, evaluate
from lexdesk.evaluation.counting import Measure
from lexdesk.evaluation.figures import Estimate
from lexdesk.evaluation.report import ReportRow

# A title, the measure to give in full, and those whose F1 stands beside it.
_FLAGS = ("Yes or no: right when the clause is found", Measure.ANSWER, {"F1 with possible": Measure.WITH_POSSIBLE})
_VALUES = (
    "Values: each part of an answer, matched nearly; then exactly; then with all its parts right",
    Measure.ANSWER,
    {"Exact F1": Measure.EXACT, "Whole F1": Measure.WHOLE},
)
_PASSAGES = (
    "Passages: the first evidence shares half its words with a reference; then all of them",
    Measure.PASSAGE,
    {"Exact F1": Measure.EXACT_PASSAGE},
)


def run(arguments: Namespace) -> int:
    with ProgressBar("Reading") as bar:
        report = evaluate(arguments.folder, bar.show)
    if arguments.json:
        print_json(msgspec.to_builtins(report))
    else:
        _print_report(report)
    return int(report.unreadable > 0)


def _print_report(report: Report) -> None:
    console = results()
    for pool, layout in (("flags", _FLAGS), ("values", _VALUES)):
        if pooled := report.pooled.get(pool):
            rows = {name: row for name, row in report.pooled.items() if row.fields[0] in pooled.fields}
            console.print(_table({name: report.fields[name] for name in pooled.fields}, rows, *layout), "")
    console.print(_table(report.fields, report.pooled, *_PASSAGES), "")
    for line in _notes(report):
        console.print(plain(line))


def _table(
    fields: Mapping[str, ReportRow],
    pools: Mapping[str, ReportRow],
    title: str,
    main: Measure,
    beside: Mapping[str, Measure],
) -> Table:
    table = results_table(Column("Field", overflow="fold"), "Labels", "Precision", "Recall", "F1", *beside, title=title)
    for rows in (fields, pools):
        for name, row in rows.items():
            if own := row.measures.get(main):
                cells = [_with_interval(estimate) for estimate in (own.precision, own.recall, own.f1)]
                others = [_alone(row.measures[measure].f1) for measure in beside.values()]
                table.add_row(name, str(own.references), *cells, *others, style="bold" if rows is pools else "")
    return table


def _notes(report: Report) -> list[str]:
    notes = [f"Scored: {count_of(report.contracts, 'contract')}. Brackets hold 95% intervals, by resampling them."]
    if report.unreadable:
        notes.append(f"Could not be read, so scored as misses: {report.unreadable}.")
    notes += [f"Left out ({reason}): {count_of(n, 'contract')}." for reason, n in report.left_out.items() if n]
    notes += [
        f"{name} pools {', '.join(row.fields) if name == 'short_fields' else 'every field of its table'}."
        for name, row in report.pooled.items()
    ]
    notes += [
        f"Excluded from the values of {field_id}: {n}, for {reason}."
        for field_id, row in report.fields.items()
        for reason, n in row.excluded.items()
    ]
    if report.flags_macro_f1 is not None:
        notes.append(f"Mean F1 of the yes/no fields that have references: {report.flags_macro_f1:.3f}.")
    if report.passages:
        share, ranking = report.passages_shown / report.passages, report.ranking
        notes += [
            f"The models were shown {report.passages_shown} of the {report.passages} passages ({share:.1%}).",
            f"Ranked evidence: AUPR {ranking.aupr:.3f}, precision {ranking.precision_at_80_recall:.3f} at 80% recall.",
        ]
    return notes


def _alone(estimate: Estimate | None) -> str:
    return "-" if estimate is None else f"{estimate.value:.3f}"


def _with_interval(estimate: Estimate | None) -> str:
    return "-" if estimate is None else f"{estimate.value:.3f} ({estimate.low:.2f}-{estimate.high:.2f})"
