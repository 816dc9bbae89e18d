import shutil

import pytest

from lexdesk.core.answer import Status
from lexdesk.core.display import qualified
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import ValueType
from lexdesk.library import Library
from lexdesk.questions import cross_encoder
from tests.support.asking import MAY, MAY_NOT, QUESTION, contracts
from tests.support.lessons import contract_lines
from tests.support.libraries import library_with

FIELD = "farms_out"
ANSWERED = [Status.FOUND, Status.NOT_FOUND, Status.NOT_FOUND, Status.UNKNOWN]


@pytest.fixture
def library(tmp_path):
    with library_with(tmp_path, contracts()) as opened:
        yield opened


def statuses(library):
    return [cell.status for _, cell in sorted(library.column(FIELD).items())]


def test_it_is_a_field_that_tells_no_from_silence(library):
    field = library.teaching.teach("Farms out", question=QUESTION)
    assert [qualified(field, library.cells(one)[FIELD]) for one in (1, 2, 3, 4)] == ["Yes", "No", "Not found", "Unread"]
    assert library.quotation(1, FIELD) == MAY


def test_it_fills_in_for_a_new_contract(library, tmp_path):
    library.teaching.teach("Farms out", question=QUESTION)
    (tmp_path / "new.txt").write_text("\n\n".join(contract_lines(7, MAY)), encoding="utf-8")
    (added,) = library.add([tmp_path / "new.txt"])
    assert library.cells(added.id)[FIELD].status is Status.FOUND


def test_it_is_unknown_until_asked_and_goes_on_after_a_restart(library):
    library.teaching.teach("Farms out", question=QUESTION, stop=lambda: True)
    assert (statuses(library), library.teaching.still_to_ask()) == ([Status.UNKNOWN] * 4, 4)
    with Library(library.path) as again:
        assert again.teaching.catch_up() == [1, 2, 3, 4]
        assert statuses(again) == ANSWERED


def test_it_learns_from_verdicts_without_reading_again_and_asking_then_gives_them(library, monkeypatch):
    library.teaching.teach("Farms out", question=QUESTION)
    before = library.cells(2)[FIELD].score
    with Library(library.path) as again:
        monkeypatch.delattr(cross_encoder, "read")
        again.confirm([1], FIELD)
        again.mark_absent([4], FIELD)
        again.teaching.improve()
        assert again.cells(2)[FIELD].score != before
        replies = list(again.questions.ask(QUESTION, [1, 2, 4]))
    assert [reply.answer for reply in replies[::2]] == ["yes", "silent"]
    assert replies[1].answer != "yes"


def test_examples_do_not_turn_a_prohibition_into_a_yes(library):
    library.teaching.teach("Farms out", [MAY], QUESTION)
    assert library.teaching.is_asked(FIELD)
    assert [status is Status.FOUND for status in statuses(library)] == [True, False, False, False]


def test_a_question_that_its_examples_do_not_bear_out_is_only_a_caption(library):
    library.teaching.teach("Farms out", [MAY_NOT], QUESTION)
    assert not library.teaching.is_asked(FIELD)
    assert library.questions.check(QUESTION) is None


def test_a_value_question_keeps_its_type_through_a_merge(library, tmp_path):
    with Library(shutil.copy(library.path, tmp_path / "theirs.lexdesk")) as theirs:
        theirs.teaching.teach("Deposit", question="How much is the security deposit?")
    library.merge(tmp_path / "theirs.lexdesk")
    library.teaching.improve()
    assert library.fields()[-1].value_type is ValueType.SUM
    assert library.search("deposit:>4000").contract_ids == [1]


def test_rewording_asks_anew_but_not_for_another_kind_of_answer(library):
    library.teaching.teach("Farms out", question=QUESTION)
    library.teaching.rename(FIELD, "Farms out", "The Seller shall not subcontract the work.")
    assert statuses(library)[:2] == [Status.NOT_FOUND, Status.FOUND]
    with pytest.raises(LexDeskError, match="another kind"):
        library.teaching.rename(FIELD, "Farms out", "How much is the deposit?")


def test_a_question_that_a_field_answers_is_not_kept_twice(library):
    with pytest.raises(LexDeskError, match="Governing law"):
        library.teaching.teach("Law again", question="What is the governing law?")
