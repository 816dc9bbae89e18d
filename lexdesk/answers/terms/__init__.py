"""What reviewers ask beyond CUAD: the kind of contract, its commercial terms and its standard clauses."""

from collections.abc import Mapping, Sequence

from lexdesk.answers.terms.assignment import assignment_consent
from lexdesk.answers.terms.contract_type import contract_type
from lexdesk.answers.terms.convenience import convenience_notice
from lexdesk.answers.terms.liability import liability_cap
from lexdesk.answers.terms.notices import notice_address
from lexdesk.answers.terms.passages import Contract
from lexdesk.answers.terms.payment import payment_terms
from lexdesk.answers.terms.topics import topic_answers
from lexdesk.answers.values.parts import Parts
from lexdesk.answers.values.wording import Wording
from lexdesk.core.answer import Answer
from lexdesk.text.sentences import Sentence


def resolve_terms(
    wording: Wording, parts: Parts, sentences: Sequence[Sentence], decided: Mapping[str, Answer]
) -> dict[str, Answer]:
    """`decided` holds the answers for CUAD's fields. There must be a sentence."""
    contract = Contract(wording, parts, sentences)
    return {
        "contract_type": contract_type(contract, decided["document_name"]),
        "payment_terms": payment_terms(contract),
        "convenience_notice": convenience_notice(contract, decided["termination_for_convenience"]),
        "assignment_consent": assignment_consent(contract),
        "liability_cap": liability_cap(contract),
        "notice_address": notice_address(contract),
        **topic_answers(contract),
    }
