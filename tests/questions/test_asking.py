import json

import pytest

from lexdesk.cli.arguments import parse
from lexdesk.cli.running import run_command
from lexdesk.core.errors import LexDeskError
from lexdesk.core.records import Verdict
from lexdesk.questions import findings
from tests.support.asking import DEPOSIT, MAY, MAY_NOT, QUESTION, contracts
from tests.support.lessons import contract
from tests.support.libraries import analysis_of, found, library_with


@pytest.fixture
def library(tmp_path):
    with library_with(tmp_path, contracts()) as opened:
        yield opened


def answers(library, question, ids=None):
    return [reply.answer for reply in library.questions.ask(question, ids)]


def test_each_contract_gets_an_answer_with_its_clause_and_unread_ones_are_never_silent(library):
    replies = list(library.questions.ask(QUESTION))
    assert [reply.answer for reply in replies] == ["yes", "no", "silent", "unsure", "unsure"]
    assert [reply.passages[0].text for reply in replies[:2]] == [MAY, MAY_NOT]
    assert [reply.remark for reply in replies[3:]] == ["Some of it could not be read.", "The file is empty."]


def test_a_negative_statement_gets_the_opposite_answers(library):
    assert answers(library, "The Seller shall not subcontract the work.", [1, 2, 3]) == ["no", "yes", "silent"]


def test_a_value_is_typed(library):
    reply, other = library.questions.ask("How much is the security deposit?", [1, 3])
    assert (reply.answer, reply.values, reply.passages[0].text) == ("yes", ("USD 4500",), DEPOSIT)
    assert (other.answer, other.values) == ("silent", ())


@pytest.mark.parametrize(
    "question",
    ["Is the security deposit $9,000?", "Is the security deposit more than $4,500?", "Is the deposit paid in Texas?"],
)
def test_figures_and_places_that_the_clause_lacks_give_no_firm_answer(library, question):
    assert answers(library, question, [1])[0] in ("unsure", "silent")


@pytest.mark.parametrize(
    ("question", "clause"),
    [
        ("Is reverse engineering prohibited?", "To decompile, reverse engineer or disassemble the Services."),
        ("Is the employment at will?", "Employee shall not be engaged in any other employment without consent."),
    ],
)
def test_a_stray_item_or_a_clause_beside_the_point_gives_no_firm_no(tmp_path, question, clause):
    with library_with(tmp_path, {"a.pdf": contract(1, clause)}) as library:
        assert answers(library, question) != ["no"]


def test_an_exception_is_quoted_and_leaves_the_answer_to_a_person(tmp_path):
    clause = f"{MAY} However, the design must be done by its own staff."
    with library_with(tmp_path, {"a.pdf": contract(1, clause)}) as library:
        (reply,) = library.questions.ask(QUESTION)
    assert (reply.answer, reply.passages[0].text) == ("unsure", clause)


def test_clauses_that_disagree_leave_it_unsure(tmp_path):
    with library_with(tmp_path, {"a.pdf": contract(1, MAY, MAY_NOT)}) as library:
        assert answers(library, QUESTION) == ["unsure"]


def test_a_built_in_field_answers_its_own_question_with_its_verdicts(tmp_path):
    law = "Ohio law applies."
    with library_with(tmp_path, {"a.pdf": analysis_of([law], governing_law=found(law, "Ohio"))}) as library:
        library.correct(1, "governing_law", ["Texas"])
        (reply,) = library.questions.ask("Which law governs this contract?")
        assert (reply.values, reply.verdict) == (("Texas",), Verdict.CORRECTED)
        assert library.questions.check("Is there a non-compete clause?").id == "non_compete"
        assert library.questions.check("Is there a non-compete in Texas?") is None


def test_replies_come_in_the_order_asked_and_nothing_is_read_twice_or_written(library, monkeypatch):
    before = library.path.read_bytes()
    assert [reply.contract_id for reply in library.questions.ask(QUESTION, [3, 99, 1])] == [3, 1]
    monkeypatch.delattr(findings.cross_encoder, "read")
    assert answers(library, QUESTION, [1, 3]) == ["yes", "silent"]
    assert library.path.read_bytes() == before


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (" ? ", "Type a question"),
        ("Can they? " * 40, "300 characters"),
        ("Can they sublet? Can we?", "one question"),
        ("Can they?", "what the question is about"),
        ("¿Pueden subir los precios?", "English"),
        ("Kann der Lieferant die Preise erhöhen?", "English"),
        ("Le fournisseur peut-il augmenter les prix ?", "English"),
        ("他们可以涨价吗", "English"),
    ],
)
def test_a_refusal_names_its_cause(library, question, cause):
    with pytest.raises(LexDeskError, match=cause):
        library.questions.ask(question)


def test_the_command_prints_a_line_for_every_contract_and_keeps_the_field(library, capsys):
    assert run_command(parse(["ask", "--library", str(library.path), "--json", "--save", "farms_out", QUESTION])) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["answer"] for line in lines] == ["yes", "no", "silent", "unsure", "unsure"]
    assert (lines[0]["evidence"][0]["text"], lines[4]["evidence"]) == (MAY, [])
    assert library.search("has:farms_out").contract_ids == [1]
