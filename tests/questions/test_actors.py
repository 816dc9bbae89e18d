import pytest

from lexdesk.core.display import qualified
from lexdesk.core.facts import Parties, Party
from lexdesk.questions.actors import Sides
from tests.support.asking import MAY
from tests.support.lessons import FILLER
from tests.support.libraries import analysis_of, found, library_with

PARTIES = (Party("Acme Ltd", ("Seller",)), Party("Borealis Inc.", ("the Buyer",)))


@pytest.mark.parametrize(
    ("question", "clause", "expected"),
    [
        ("Can the Seller terminate?", "The Seller may terminate at any time.", ("", False)),
        ("Can the Buyer terminate?", "The Seller may terminate at any time.", ("Seller", True)),
        ("Can we terminate?", "The Seller may terminate at any time.", ("Seller", False)),
        ("Can the Buyer terminate?", "Either party may terminate, and the Seller may then invoice.", ("", False)),
        ("Must the Seller insure the goods?", "Buyer shall insure the goods.", ("Buyer", True)),
    ],
)
def test_a_clause_about_another_party_is_noticed(question, clause, expected):
    assert Sides(PARTIES).unmatched(question, clause) == expected


def test_answers_follow_who_we_are(tmp_path):
    opening, question = "Acme Ltd and Borealis Inc. agree as follows.", "Can they subcontract the work?"
    parties = found(opening, "Acme Ltd", "Borealis Inc.", fact=Parties(PARTIES))
    with library_with(tmp_path, {"a.pdf": analysis_of([opening, *FILLER, MAY], parties=parties)}) as library:
        field = library.teaching.teach("Farms out", question=question)
        shown = []
        for own in ([], ["Borealis Inc."], ["Acme Ltd"]):
            library.companies.set_own(own)
            library.teaching.improve()
            shown.append(qualified(field, library.cells(1)[field.id]))
    assert shown == ["Yes (Seller)", "Yes", "Possible (Seller)"]
