import pytest

from lexdesk.core.search_terms import terms


@pytest.mark.parametrize(
    "forms",
    [
        "terminate Terminates terminated TERMINATING",
        "party parties party's Party’s",
        "indemnify indemnifies indemnified",
        "pay pays paid paying",
        "agree agrees agreed agreeing",
        "cancel cancelled canceled",
        "note notes noted",
        "tax taxes taxed",
        "license licence licensed licences",
        "authorize authorised",
        "société societe socie\u0301te\u0301",
        "1,000 1000",
    ],
)
def test_forms_of_a_word_share_a_term(forms):
    assert len(set(terms(forms))) == 1


@pytest.mark.parametrize(
    "words",
    ["exclusive exclusion", "several severance", "not note", "licensee license", "goods good", "8.2 82", "unit United"],
)
def test_different_words_stay_apart(words):
    assert len(set(terms(words))) == 2
