"""Scores the twelve fields beyond CUAD on model-labelled contracts:  python -m benchmarks.review_fields CUAD

Only `found` counts as an answer. A wrong value counts against both precision and recall. labels/README.md defines
the labels.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Answer, Status
from lexdesk.core.options import ReadOptions
from lexdesk.derivation.description import EITHER_PARTY
from lexdesk.evaluation.counting import Tally
from lexdesk.evaluation.figures import Estimate, figures
from lexdesk.evaluation.value_matching import letters, passages_agree
from lexdesk.extraction.fields import exits
from lexdesk.pipeline import analyse

LABELS = Path(__file__).parent / "labels" / "review_fields.json"
RULES = {"consent": exits.CONSENT, "notice": exits.NOTICE, "free": exits.FREE}
EXCEPTIONS = {"merger": exits.MERGER, "affiliate": exits.AFFILIATE}
TOPICS = (
    "indemnity",
    "confidentiality",
    "force_majeure",
    "dispute_resolution",
    "termination_for_cause",
    "data_protection",
)
Row = tuple[str, Tally, object]  # a measure, its count, and what was given


def score(label: dict[str, Any], analysis: Analysis) -> Iterator[Row]:
    found = {key: answer for key, answer in analysis.answers.items() if answer.status is Status.FOUND}
    answers = defaultdict(lambda: Answer(Status.NOT_FOUND), found)
    for measure, key, count, given in _values(label | {key: [] for key in label if label[key] is None}, answers):
        if label[key] is not None:
            yield measure, count, given
    for topic in TOPICS:
        if (locators := label[topic]) is not None:
            is_found = topic in found
            yield topic, _one(is_found and bool(locators), is_found, locators), is_found
            if is_found and locators:
                clause = _first_clause(analysis, found[topic])
                is_there = any(letters(locator) in letters(clause) for locator in locators)
                yield "first evidence in a labelled clause", _one(is_there, True, True), clause[:200]


def _values(label: dict[str, Any], answers: dict[str, Answer]) -> Iterator[tuple[str, str, Tally, object]]:
    """Each measure with the label that it reads."""
    for key in ("contract_type", "payment_terms"):
        given = answers[key].values
        yield key, key, _one(bool(given) and given[0] in label[key], given, label[key]), given
    given, wanted = answers["payment_terms"].values, label["payment_terms"]
    yield (
        "  the main period only",
        "payment_terms",
        _one(bool(given) and list(given) == wanted[:1], given, wanted),
        given,
    )

    key = "convenience_notice"
    given = answers[key].values
    yield key, key, Tally(len(set(given) & set(label[key])), len(given), len(set(label[key]))), given
    holder, wanted = answers[key].details.get("holder", ""), label["convenience_holder"]
    is_right = bool(holder and wanted) and _name(holder) == _name(EITHER_PARTY if wanted == "either" else wanted)
    yield "  its holder", "convenience_holder", _one(is_right, holder, wanted), holder

    key = "assignment_consent"
    given = answers[key].values
    yield key, key, _one(bool(label[key]) and given == (RULES[label[key]],), given, label[key]), given
    named = {name for name, words in EXCEPTIONS.items() if words in answers[key].details.get("exceptions", "")}
    wanted = set(label["assignment_exceptions"])
    yield "  its exceptions", "assignment_exceptions", Tally(len(named & wanted), len(named), len(wanted)), named

    key = "liability_cap"
    given, wanted = answers[key].values, [label[key]] if label[key] and isinstance(label[key], str) else label[key]
    is_right = any(_same_words(cap, words) for cap in given for words in wanted)
    yield key, key, _one(is_right, given, wanted), given

    key = "notice_address"
    given, streets = answers[key].values, set(map(letters, label[key]))
    right = {street for street in streets if any(street in letters(address) for address in given)}
    wrong = [address for address in given if not any(street in letters(address) for street in streets)]
    yield key, key, Tally(len(right), len(right) + len(wrong), len(streets)), given


def _one(is_right: bool, given: object, wanted: object) -> Tally:
    return Tally(int(is_right), int(bool(given)), int(bool(wanted)))


def _name(holder: str) -> str:
    return letters(holder.lower().removeprefix("the "))


def _same_words(one: str, other: str) -> bool:
    return letters(one) in letters(other) or letters(other) in letters(one) or passages_agree(one, other)


def _first_clause(analysis: Analysis, answer: Answer) -> str:
    """The paragraph of the first evidence with all that is nested in it, and its lead-in if it has no heading."""
    outline, index = analysis.outline, answer.evidence[0].section or 0
    section = outline.sections[index]
    parent = [] if section.heading or section.parent is None else [section.parent]
    members = (outline.sections[member] for member in (*parent, *outline.family(index)))
    return analysis.document.text_of(span for member in members for span in member.spans)


def _shown(estimate: Estimate | None) -> str:
    return f"{estimate.value:.2f} ({estimate.low:.2f}-{estimate.high:.2f})" if estimate else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cuad", type=Path, help="a folder that holds CUAD's PDFs")
    parser.add_argument("--errors", action="store_true", help="list each wrong or missing answer")
    arguments = parser.parse_args()
    paths = {path.name: path for path in arguments.cuad.rglob("*") if path.suffix.lower() == ".pdf"}
    counts: dict[str, list[Tally]] = defaultdict(list)
    for name, label in json.loads(LABELS.read_text(encoding="utf-8")).items():
        (outcome,) = analyse(paths[name], ReadOptions())
        if outcome.analysis is None:
            raise SystemExit(f"{name}: {outcome.message}")
        for measure, count, given in score(label, outcome.analysis):
            counts[measure].append(count)
            if arguments.errors and len(set(count)) > 1:
                print(f"{name}: {measure.strip()}: {given}")
    print(f"{'':38}{'precision (95% range)':24}{'recall (95% range)':24}right, given, labelled")
    for measure, rows in counts.items():
        shares, totals = figures(np.array(rows)), ", ".join(map(str, np.sum(rows, axis=0)))
        print(f"{measure:38}{_shown(shares.precision):24}{_shown(shares.recall):24}{totals}")


if __name__ == "__main__":
    main()
