from dataclasses import replace

import pytest

from lexdesk.core.analysis import ReadStatus
from lexdesk.core.answer import MAX_EVIDENCE, Status
from lexdesk.core.document import Caution, CautionKind, Page, PageSource, Style
from lexdesk.core.fields import FIELDS
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import Source
from lexdesk.extraction.answering import extract
from lexdesk.pipeline import analyse_content
from tests.support.contracts import SUBSCRIPTION, contract_pdf


@pytest.fixture(scope="module")
def subscription(tmp_path_factory):
    source = Source(tmp_path_factory.getbasetemp() / "subscription.pdf")
    return analyse_content(source, contract_pdf(SUBSCRIPTION), ReadOptions()).analysis


def statuses(answers):
    return {given.status for given in answers.values()}


def test_every_field_is_answered_with_ranked_evidence(subscription):
    assert list(subscription.answers) == [field.id for field in FIELDS]
    for given in subscription.answers.values():
        scores = [evidence.score for evidence in given.evidence]
        assert scores == sorted(scores, reverse=True)
        assert len(scores) <= MAX_EVIDENCE
        assert scores or not given.status.is_present


def test_clauses_are_told_from_absent_ones(subscription):
    for field_id in ("anti_assignment", "cap_on_liability", "license_grant", "governing_law"):
        assert subscription.answers[field_id].status is Status.FOUND
    for field_id in ("source_code_escrow", "most_favored_nation", "joint_ip_ownership"):
        assert subscription.answers[field_id].status is Status.NOT_FOUND


def test_an_unread_page_never_turns_into_a_no(subscription):
    unread = Page(len(subscription.document.pages) + 1, 612, 792, PageSource.UNREAD)
    answers = extract(
        replace(subscription.document, pages=(*subscription.document.pages, unread)), subscription.outline
    )
    assert Status.NOT_FOUND not in statuses(answers)
    assert answers["source_code_escrow"].status is Status.UNKNOWN
    assert answers["anti_assignment"].status is Status.FOUND


def test_nothing_is_certain_in_another_language(subscription):
    foreign = replace(subscription.document, cautions=(Caution(CautionKind.NOT_ENGLISH, "Not English."),))
    assert statuses(extract(foreign, subscription.outline)) == {Status.POSSIBLE, Status.UNKNOWN}


def test_nothing_is_found_in_illegible_words(subscription):
    words = subscription.document.words.copy()
    words["style"] |= int(Style.DOUBTFUL)
    answers = extract(replace(subscription.document, words=words), subscription.outline)
    assert [field_id for field_id, given in answers.items() if given.status is Status.FOUND] == []


@pytest.mark.parametrize("content", [b"", b"<html>Sign in</html>", b"%PDF-1.7\n1 0 obj"])
def test_a_bad_file_has_a_cause_and_no_answers(content, tmp_path):
    outcome = analyse_content(Source(tmp_path / "bad.pdf"), content, ReadOptions())
    assert (outcome.status, outcome.analysis) == (ReadStatus.UNREADABLE, None)
    assert outcome.message
