"""Has the cross-encoder order the best passages of a search by meaning, which word vectors rank only roughly."""

from collections.abc import Mapping, Sequence

from sqlite_utils import Database

from lexdesk.core.search_terms import terms
from lexdesk.questions import cross_encoder
from lexdesk.search.by_meaning import Probe, scored_passages
from lexdesk.store import contents, search_index

_CONTRACTS = 40
_FURTHER_PASSAGES = 30  # beside the best of each contract
_OF_LIKENESS = 8.0  # against the reader's logit

Merits = dict[int, dict[int, float]]  # by content id and passage


def reread(db: Database, question: str, ranked: Sequence[int]) -> Merits:
    probe = Probe(terms(question))
    likeness = {content_id: scored_passages(db, probe, content_id) for content_id in ranked[:_CONTRACTS]}
    chosen = {content_id: best_first(own)[:1] for content_id, own in likeness.items() if own}
    further = [(own[at], content_id, at) for content_id, own in likeness.items() for at in best_first(own)[1:]]
    for _, content_id, at in sorted(further, reverse=True)[:_FURTHER_PASSAGES]:
        chosen[content_id].append(at)
    merits: Merits = {}
    for content_id, passages in chosen.items():
        text, indexed = contents.text(db, content_id), search_index.indexed(db, content_id)
        logits = cross_encoder.read(question, [("", contents.quote(text, indexed.spans(at))) for at in passages])[:, 0]
        merits[content_id] = {
            at: logit + _OF_LIKENESS * likeness[content_id][at]
            for at, logit in zip(passages, logits.tolist(), strict=True)
        }
    return merits


def best_first(scores: Mapping[int, float]) -> list[int]:
    return sorted(scores, key=lambda key: -scores[key])
