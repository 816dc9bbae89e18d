"""Adds up the contracts' counts into the figures of an evaluation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lexdesk.core.answer import Answer, Status
from lexdesk.core.fields import Field, ValueType
from lexdesk.evaluation.counting import Measure, ScoredCandidate, Tally, candidates, count
from lexdesk.evaluation.figures import Figures, Ranking, figures, ranking
from lexdesk.evaluation.placing import SentenceIndex
from lexdesk.evaluation.references import Case
from lexdesk.text.sentences import split_sentences

SHORT_FIELDS = ("document_name", "agreement_date", "effective_date")
_Counts = dict[tuple[str, Measure], Tally]


@dataclass(frozen=True, slots=True)
class ReportRow:
    """One field, or several pooled. `excluded` counts, by reason, the references whose values were not scored."""

    fields: list[str]
    measures: dict[Measure, Figures]
    excluded: dict[str, int]


@dataclass(frozen=True, slots=True)
class Report:
    contracts: int
    unreadable: int  # among `contracts`; each of their references is a miss
    left_out: dict[str, int]  # contracts, by reason
    passages: int
    passages_shown: int  # those that stand in the sentences which the models were given
    fields: dict[str, ReportRow]
    pooled: dict[str, ReportRow]
    flags_macro_f1: float | None
    ranking: Ranking


def report(cases: Iterable[Case], catalogue: Sequence[Field], left_out: dict[str, int]) -> Report:
    counts: list[_Counts] = []
    ranked: list[ScoredCandidate] = []
    excluded: dict[str, Counter[str]] = defaultdict(Counter)
    passages = shown = unreadable = 0
    for case in cases:
        own_counts, own_candidates = _score(case, catalogue)
        counts.append(own_counts)
        ranked += own_candidates
        unreadable += case.analysis is None
        index = SentenceIndex(split_sentences(case.analysis.document, case.analysis.outline) if case.analysis else [])
        for field_id, reference in case.references.items():
            excluded[field_id].update(filter(None, [reference.excluded]))
            passages += len(reference.passages)
            shown += sum(bool(index.occurrences(passage)) for passage in reference.passages)

    def row(field_ids: list[str]) -> ReportRow:
        reasons = sum((excluded[field_id] for field_id in field_ids), Counter[str]())
        return ReportRow(field_ids, _measures(counts, field_ids), dict(reasons))

    scored = [field for field in catalogue if field.id in excluded]
    fields = {field.id: row([field.id]) for field in scored}
    flags = [field.id for field in scored if field.value_type is ValueType.FLAG]
    pools = {
        "flags": flags,
        "values": [field_id for field_id in fields if field_id not in flags],
        "short_fields": [field_id for field_id in SHORT_FIELDS if field_id in fields],
    }
    pooled = {name: row(field_ids) for name, field_ids in pools.items() if field_ids}
    by_flag = (fields[field_id].measures[Measure.ANSWER] for field_id in flags)
    f1s = [answers.f1.value for answers in by_flag if answers.f1 and answers.references]
    macro = round(float(np.mean(f1s)), 4) if f1s else None
    return Report(len(counts), unreadable, left_out, passages, shown, fields, pooled, macro, ranking(ranked, passages))


def _score(case: Case, catalogue: Sequence[Field]) -> tuple[_Counts, list[ScoredCandidate]]:
    counts: _Counts = {}
    ranked = []
    for field in catalogue:
        if reference := case.references.get(field.id):
            answer, scores = Answer(Status.UNKNOWN), dict[str, float]()
            if case.analysis:
                answer = case.analysis.answers.get(field.id, answer)
                for evidence in answer.evidence:
                    scores.setdefault(case.analysis.document.text_of(evidence.spans), evidence.score)
            own = count(field, reference, answer, next(iter(scores), ""))
            counts |= {(field.id, measure): counted for measure, counted in own.items()}
            ranked += candidates(field, reference, scores)
    return counts, ranked


def _measures(counts: list[_Counts], field_ids: list[str]) -> dict[Measure, Figures]:
    measures = {}
    for measure in Measure:
        keys = [(field_id, measure) for field_id in field_ids]
        by_contract = [[own[key] for key in keys if key in own] for own in counts]
        if sums := [np.sum(own, axis=0) for own in by_contract if own]:
            measures[measure] = figures(np.array(sums, dtype=np.int64))
    return measures
