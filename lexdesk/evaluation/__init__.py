"""Scores the shipped models against CUAD's labels, or against what a library's user has verified."""

from contextlib import closing
from pathlib import Path

from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import FIELDS
from lexdesk.evaluation.cuad import load_release
from lexdesk.evaluation.references import Case
from lexdesk.evaluation.report import Report, report
from lexdesk.evaluation.verified import verified_cases
from lexdesk.library import OnProgress, extract
from lexdesk.store import Store

__all__ = ["Report", "evaluate"]


def evaluate(path: Path | str, on_progress: OnProgress | None = None) -> Report:
    """`path` is the folder of a CUAD release, or a library file."""
    path = Path(path)
    if not path.exists():
        raise LexDeskError(f"There is no folder or library at {path}.")
    return _on_cuad(path.resolve(), on_progress) if path.is_dir() else _on_library(path)


def _on_cuad(folder: Path, on_progress: OnProgress | None) -> Report:
    release = load_release(folder)
    references = {contract.path: contract.references for contract in release.unseen}
    left_out = {"trained on": len(release.trained_on), "no PDF": release.without_pdf}
    if not references:
        raise LexDeskError(f"{folder} has no labelled PDF that the models were not trained on.")
    # The labels are of the contract that a file begins with, which has the file's own path.
    outcomes = (
        one for one in extract(list(references), on_progress=on_progress) if Path(str(one.source)) in references
    )
    return report((Case(references[outcome.source.path], outcome.analysis) for outcome in outcomes), FIELDS, left_out)


def _on_library(path: Path) -> Report:
    with closing(Store(path)) as store:
        scored = report(verified_cases(store), FIELDS, {})
    if not scored.fields:
        raise LexDeskError(f"Nothing in {path} has been verified yet, so there is nothing to score against.")
    return scored
