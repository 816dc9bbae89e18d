"""From what was found in a contract to one answer, in the form that a field has."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from lexdesk.core.answer import SAYS_OTHERWISE, SPEAKS_OF, Answer, Evidence, Status
from lexdesk.core.logits import probabilities
from lexdesk.core.places import find_places
from lexdesk.core.sums import sum_parts
from lexdesk.questions.actors import Sides
from lexdesk.questions.blind_spots import is_in_blind_spot, takes_no_stance
from lexdesk.questions.findings import SURE_FROM, Findings, ScoredPassage
from lexdesk.questions.question import Question, QuestionKind
from lexdesk.questions.value_mentions import mentions
from lexdesk.store.contents import quote
from lexdesk.text.habits import Habits

AS_WRITTEN = "as_written"  # the detail that holds a value in the contract's own words

# Logits. They give up many right answers to `possible`, so as to make few wrong ones.
SILENT_BELOW = -2.75
YES_FROM, NO_BELOW = 1.5, -3.0
_RIVAL_FROM = 0.0
_RIVAL_YES_FROM, _RIVAL_NO_BELOW = 3.0, -1.0  # a passage that is beside the point leans to yes
_CLEAR_LEAD = 0.25  # over the next passage
_SHOWN = 5
_LACKS_VALUE = 1.0  # how far a sentence without the value asked for falls behind


def answer(question: Question, findings: Findings, text: str, sides: Sides) -> Answer:
    """`text` is the contract's. An answer of no is not found, with the clause and the detail `SAYS_OTHERWISE`."""
    ranked = _ranked(question, findings.best_first, text)
    chances = np.minimum.accumulate(probabilities(np.array([one.answers for one in ranked]))).round(4).tolist()
    evidence = tuple(Evidence(one.spans, chance, one.section) for one, chance in zip(ranked, chances, strict=True))
    if not ranked or findings.best_first[0].answers < SILENT_BELOW:
        return Answer(Status.NOT_FOUND if findings.is_whole else Status.UNKNOWN, evidence=evidence)
    best = ranked[0]
    is_sure = best.answers >= SURE_FROM and best.is_plain and best.is_vouched_for
    is_sure = is_sure and not is_in_blind_spot(question.text, quote(text, best.spans))
    rivals = [one for one in ranked[1:] if one.answers >= _RIVAL_FROM]
    if question.kind is not QuestionKind.YES_OR_NO:
        return _with_value(question, [best, *rivals], text, evidence, is_sure)
    is_contested = any(
        best.answers - one.answers < _CLEAR_LEAD
        or (one.says_yes < _RIVAL_NO_BELOW if best.says_yes > 0 else one.says_yes >= _RIVAL_YES_FROM)
        for one in rivals
    )
    is_sure = is_sure and not (best.says_yes < 0 and takes_no_stance(quote(text, best.spans)))
    party, is_another = sides.unmatched(question.text, quote(text, best.sentence))
    details = {SPEAKS_OF: party} if party else {}
    if not is_sure or is_contested or is_another or NO_BELOW <= best.says_yes < YES_FROM:
        return Answer(Status.POSSIBLE, evidence=evidence, details=details)
    if best.says_yes > 0:
        return Answer(Status.FOUND, evidence=evidence, details=details)
    return Answer(Status.NOT_FOUND, evidence=evidence, details=SAYS_OTHERWISE | details)


def _ranked(question: Question, findings: Sequence[ScoredPassage], text: str) -> list[ScoredPassage]:
    def merit(finding: ScoredPassage) -> float:
        return finding.answers - _LACKS_VALUE * (not mentions(question, quote(text, finding.sentence)))

    return sorted(findings[:_SHOWN], key=merit, reverse=True)


def _with_currency(value: str, text: str) -> str:
    """Whose dollar "$" is, going by the codes and the places that the contract names."""
    sign, amount = sum_parts(value)
    places = Counter(place.name for place in find_places(text)).most_common(1)
    return f"{Habits(text, [name for name, _ in places]).currency(sign)} {amount}"


def _with_value(
    question: Question, sure: Sequence[ScoredPassage], text: str, evidence: tuple[Evidence, ...], is_sure: bool
) -> Answer:
    """A value is given only where there is no other to choose."""
    own, *others = (mentions(question, quote(text, one.sentence)) for one in sure)
    if len(own) != 1 or sure[0].answers < _RIVAL_FROM:
        is_answered = is_sure and not own and question.kind is QuestionKind.OPEN
        return Answer(Status.FOUND if is_answered else Status.POSSIBLE, evidence=evidence)
    (value, words), *_ = own
    if value and question.kind is QuestionKind.HOW_MUCH:
        value = _with_currency(value, text)
    is_alone = all(one == own[0] for rival in others for one in rival)
    status = Status.FOUND if is_sure and is_alone else Status.POSSIBLE
    return Answer(status, (value,) if value else (), evidence, {AS_WRITTEN: words} if words else {})
