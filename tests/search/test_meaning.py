import numpy as np
import pytest

from lexdesk.questions import cross_encoder
from tests.support.libraries import analysis_of, fill, library_with, span_of
from tests.support.searchable import CONTRACTS


@pytest.mark.parametrize(
    ("question", "contract", "section"),
    [
        ("Can we poach their workers?", 3, "§ 2"),
        ("what is the maximum we can be sued for", 1, "§ 3"),
        ("Are we stopped from selling rival goods?", 2, "§ 4"),
        ("What if the company is taken over or acquired?", 2, "§ 3"),
    ],
)
def test_a_question_finds_the_clause_that_answers_it(library, question, contract, section):
    result = library.search(question)
    assert result.contract_ids[0] == contract
    assert "by meaning" in result.hint
    assert library.hits(question, contract)[0].citation.startswith(section)


def test_words_of_like_meaning_are_marked(library):
    hit = library.hits("Can we recruit their employees?", 3)[0]
    assert "employee" in library.analysis(3).document.text_of(hit.matches)


def test_fields_narrow_a_question(names):
    assert set(names("Can the contract be assigned?")[:2]) == {"supply", "services"}
    assert names("law:delaware Can the contract be assigned?") == ["supply"]
    assert "supply" not in names("-law:delaware Can the contract be assigned?")


def test_a_name_that_has_no_vector_still_counts(tmp_path):
    contracts = CONTRACTS | {"name.pdf": analysis_of(["Qorvexa keeps the spare keys in its hall."])}
    with library_with(tmp_path, contracts) as library:
        assert library.search("Who is Qorvexa?").contract_ids == [6]
        assert "Qorvexa" in library.hits("Who is Qorvexa?", 6)[0].snippet


def test_nonsense_finds_nothing(library):
    result = library.search("xqzzy vlorp?")
    assert result.contract_ids == []
    assert "Nothing comes close" in result.hint


def test_find_similar_gives_the_same_kind_of_clause_in_other_contracts(library):
    clause = "Neither party may assign this Agreement without the prior written consent of the other."
    similar = library.find_similar(1, [span_of(library.analysis(1).document, clause)])
    assert [(contract, hit.citation) for contract, hit in similar[:1]] == [(3, "§ 4, p. 1")]
    assert 1 not in dict(similar)


def test_the_vectors_in_memory_follow_the_library(tmp_path):
    question = "Must they carry insurance?"
    with library_with(tmp_path, CONTRACTS) as library:
        assert library.search(question).contract_ids[0] == 3
        library.remove([3])
        fill(library.path, {"late.pdf": analysis_of(["The Carrier shall keep cargo insurance policies in force."])})
        assert library.search(question).contract_ids[0] == 6


def test_a_close_reading_reorders_the_contracts(tmp_path, monkeypatch):
    question = "Is there interest on late payments?"
    plain = "Any payment that is overdue shall bear interest at 2% a month until it is made."
    favoured = "A list of late payments is of interest to the auditors, who may see it."
    monkeypatch.setattr(
        cross_encoder, "read", lambda _, pairs: np.array([[9.0 * (text == favoured)] for _, text in pairs])
    )
    contracts = {"a.pdf": analysis_of([plain]), "b.pdf": analysis_of([favoured])}
    with library_with(tmp_path, contracts) as library:
        assert library.search(question).contract_ids == [1, 2]
        assert library.search(question, closely=True).contract_ids == [2, 1]
        assert library.hits(question, 2)[0].snippet == favoured
