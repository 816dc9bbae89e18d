import csv
import json
from dataclasses import replace

import pytest

from lexdesk.core.answer import Status
from lexdesk.core.document import Caution, CautionKind, Style
from lexdesk.core.errors import LexDeskError
from lexdesk.core.fields import DEADLINE_FIELDS, FIELDS, Group
from lexdesk.library import Library
from lexdesk.teaching import filling
from tests.support.lessons import EXAMPLES, EXCUSES, FILLER, UNLIKE, contract, contract_lines, contracts
from tests.support.libraries import analysis_of, fill, library_with, span_of

FIELD = "act_of_god"
BUILT_IN = FIELDS + DEADLINE_FIELDS


@pytest.fixture
def library(tmp_path):
    with library_with(tmp_path, contracts()) as opened:
        opened.teaching.teach("Act of God", EXAMPLES)
        yield opened


def statuses(library):
    return {one: cell.status for one, cell in library.column(FIELD).items()}


def taught_beside(folder, analysis):
    """The answer and its quotation, for one more contract."""
    with library_with(folder, contracts() | {"more.pdf": analysis}) as library:
        library.teaching.teach("Act of God", EXAMPLES)
        return library.analysis(8).answers[FIELD], library.quotation(8, FIELD)


def test_the_clause_is_found_where_it_is_and_quoted(library):
    assert [statuses(library)[one] for one in range(1, 6)] == [Status.FOUND] * 3 + [Status.NOT_FOUND] * 2
    assert [library.quotation(one, FIELD) for one in (1, 2, 3)] == EXCUSES


def test_the_field_ends_the_catalogue_of_its_own_library_only(library, tmp_path):
    *built_in, field = library.fields()
    assert (tuple(built_in), field.id, field.label, field.group) == (BUILT_IN, FIELD, "Act of God", Group.TAUGHT)
    with Library(library.path) as again, Library(tmp_path / "other.lexdesk") as other:
        assert (again.fields()[-1], again.teaching.examples(FIELD)) == (field, tuple(EXAMPLES))
        assert other.fields() == BUILT_IN


def test_search_review_and_exports_have_the_field(library, tmp_path):
    assert sorted(library.search(f"has:{FIELD} ").contract_ids) == [1, 2, 3]
    assert sorted(library.review_queue(FIELD)) == list(range(1, 8))
    library.export(tmp_path / "out.csv", field_ids=[FIELD])
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["Act of God"] == "Yes"
    library.export(tmp_path / "out.jsonl")
    first = json.loads((tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()[0])["fields"][FIELD]
    assert (first["status"], first["evidence"][0]["text"]) == ("found", EXCUSES[0])


def test_a_correction_teaches_a_new_wording(library):
    assert statuses(library)[7] is Status.NOT_FOUND
    library.correct(6, FIELD, spans=[span_of(library.analysis(6).document, UNLIKE)])
    assert 7 in library.teaching.improve()
    assert statuses(library)[7] is Status.FOUND
    library.undo()
    library.teaching.improve()
    assert statuses(library)[7] is Status.NOT_FOUND


def test_rejections_teach_what_the_clause_is_not(tmp_path):
    decoy = "The Seller keeps control of the goods, and is liable for loss caused by fire or flood until delivery."
    with library_with(tmp_path, contracts() | {f"d{n}.pdf": contract(n, decoy) for n in (8, 9, 10)}) as library:
        library.teaching.teach("Act of God", EXAMPLES)
        assert statuses(library)[10] is not Status.NOT_FOUND
        before = library.cells(10)[FIELD].score
        library.mark_absent([8, 9], FIELD)
        library.teaching.improve()
        assert library.cells(10)[FIELD].score < before / 2
        assert (statuses(library)[1], statuses(library)[10] is Status.FOUND) == (Status.FOUND, False)


def test_nothing_is_learnt_again_without_a_new_verdict(library, monkeypatch):
    library.confirm([1], "insurance")
    monkeypatch.delattr(filling, "learn")
    assert library.teaching.improve() == []


def test_new_examples_change_the_answers_but_not_the_verdicts(library):
    library.confirm([1], FIELD)
    assert 4 in library.teaching.set_examples(FIELD, [FILLER[4]])
    assert (library.quotation(4, FIELD), library.quotation(1, FIELD)) == (FILLER[4], EXCUSES[0])


def test_later_imports_are_answered_and_reanalysis_keeps_the_field(library, tmp_path):
    path = tmp_path / "late.txt"
    path.write_text("\n\n".join(contract_lines(20, EXCUSES[0].replace("Seller", "Carrier"))), encoding="utf-8")
    (late,) = library.add([path])
    assert statuses(library)[late.id] is Status.FOUND
    library.set_note(late.id, FIELD, "Ask Dana")
    library.reanalyse([late.id])
    cell = library.cells(late.id)[FIELD]
    assert (cell.status, cell.note) == (Status.FOUND, "Ask Dana")
    assert library.quotation(late.id, FIELD).startswith("The Carrier is not liable")


def test_a_field_taught_to_an_empty_library_is_learnt_again_once_it_fills(tmp_path):
    with Library(tmp_path / "test.lexdesk") as library:
        library.teaching.teach("Act of God", EXAMPLES)
        fill(library.path, contracts())
        assert library.teaching.improve() == list(range(1, 8))
        assert statuses(library)[1] is Status.FOUND


def test_a_contract_that_arrives_during_the_learning_is_answered(library, monkeypatch):
    learn = filling.learn

    def learn_while_importing(*lesson):
        fill(library.path, {"late.pdf": contract(30, EXCUSES[1])})
        return learn(*lesson)

    monkeypatch.setattr(filling, "learn", learn_while_importing)
    library.teaching.set_examples(FIELD, EXAMPLES)
    assert library.quotation(8, FIELD) == EXCUSES[1]


def test_unread_pages_make_absence_unknown(tmp_path):
    assert taught_beside(tmp_path, contract(8, unread_pages=1))[0].status is Status.UNKNOWN


def test_a_contract_without_sentences_is_unknown(tmp_path):
    assert taught_beside(tmp_path, analysis_of(["* * *"]))[0].status is Status.UNKNOWN


def test_poorly_recognised_words_are_only_possible(tmp_path):
    scan = contract(8, EXCUSES[0])
    scan.document.words["style"] = Style.DOUBTFUL
    assert taught_beside(tmp_path, scan)[0].status is Status.POSSIBLE


def test_nothing_is_certain_in_another_language(tmp_path):
    analysis = contract(8, EXCUSES[0])
    document = replace(analysis.document, cautions=(Caution(CautionKind.NOT_ENGLISH, "French"),))
    assert taught_beside(tmp_path, replace(analysis, document=document))[0].status is Status.POSSIBLE


def test_an_item_is_quoted_with_the_sentence_that_its_list_makes(tmp_path):
    sentence = [
        "The Seller is not liable for:",
        "(a) any delay caused by fire, flood, war or other events beyond its reasonable control; or",
        "(b) wear and tear, unless the goods were faulty.",
    ]
    assert taught_beside(tmp_path, contract(8, *sentence))[1] == " ".join(sentence)


def test_a_very_long_sentence_is_quoted_with_the_exception_at_its_end(tmp_path):
    sentence = f"{EXCUSES[0][:-1]}, {'whether at its own works or elsewhere, ' * 30}unless it gave no notice."
    assert taught_beside(tmp_path, contract(8, sentence))[1] == sentence


def test_renaming_keeps_the_id_and_the_answers(library):
    before = statuses(library)
    library.teaching.rename(FIELD, "Force majeure event")
    assert (library.fields()[-1].id, library.fields()[-1].label) == (FIELD, "Force majeure event")
    assert statuses(library) == before


def test_removal_leaves_nothing_of_the_field(library):
    library.confirm([1], FIELD)
    library.teaching.remove(FIELD)
    assert (library.fields(), library.column(FIELD), library.history(), library.undo()) == (BUILT_IN, {}, [], [])
    assert FIELD not in library.analysis(1).answers
    assert not any(b"while an event beyond" in path.read_bytes() for path in library.path.parent.iterdir())


def test_a_built_in_field_cannot_be_changed(library):
    with pytest.raises(LexDeskError, match="built-in"):
        library.teaching.remove("insurance")


@pytest.mark.parametrize(
    ("name", "examples", "cause"),
    [
        (" - ", EXAMPLES, "Give the field a name"),
        ("x" * 61, EXAMPLES, "60 characters"),
        ("governing_law", EXAMPLES, "already a field"),
        ("ACT OF GOD", EXAMPLES, "already a field"),
        ("Notice", EXAMPLES, "Search uses"),
        ("Storms", ["", " ... "], "at least one example"),
        ("Storms", ["word " * 1001], "5,000 characters"),
        ("Storms", [f"clause {number}" for number in range(201)], "200 examples"),
    ],
)
def test_a_refusal_names_its_cause_and_adds_no_field(library, name, examples, cause):
    with pytest.raises(LexDeskError, match=cause):
        library.teaching.teach(name, examples)
    assert len(library.fields()) == len(BUILT_IN) + 1


def test_a_name_may_be_in_any_script(library):
    fields = [library.teaching.teach(name, EXAMPLES) for name in ("不可抗力", "Непреодолимая сила")]
    assert [field.id for field in fields] == ["taught_1", "taught_2"]
    assert sorted(library.search("has:taught_2 ").contract_ids) == [1, 2, 3]
