import pytest

from lexdesk.core.answer import Status
from tests.support.terms import answer_to, found


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("MUTUAL NON-DISCLOSURE AGREEMENT", "Non-disclosure"),
        ("Confidentiality Agreement", "Non-disclosure"),
        ("MASTER SERVICES AGREEMENT", "Services"),
        ("Cloud Service Agreement", "Software subscription"),
        ("COMMERCIAL LEASE", "Lease"),
        ("Data Processing Addendum", "Data processing"),
        ("STRATEGIC ALLIANCE AGREEMENT", "Collaboration"),
        ("AMENDED AND RESTATED LOAN AGREEMENT", "Loan"),
        ("ASSET PURCHASE AGREEMENT", "Purchase"),
        ("Consulting Services Agreement", "Consulting"),
        ("AGREEMENT FOR THE SUPPLY OF SERVICES", "Services"),
    ],
)
def test_the_title_names_the_kind(title, kind):
    assert found(answer_to("contract_type", title=title)) == [kind]


def test_a_hybrid_names_its_other_kind():
    answer = answer_to("contract_type", title="MANUFACTURING AND SUPPLY AGREEMENT")
    assert (found(answer), answer.details) == (["Manufacturing"], {"also": "Supply"})


def test_an_amendment_says_what_it_amends():
    answer = answer_to("contract_type", title="SECOND AMENDMENT TO HOSTING AGREEMENT")
    assert (found(answer), answer.details) == (["Amendment"], {"amends": "Hosting"})


def test_a_bare_title_leaves_it_to_the_wording():
    clause = "The Tenant shall repay the Landlord for any repair that the Tenant asks the Landlord to make."
    assert found(answer_to("contract_type", *[clause] * 4, title="AGREEMENT")) == ["Lease"]
    assert answer_to("contract_type", clause, title="AGREEMENT").status is Status.POSSIBLE
    assert answer_to("contract_type", title="AGREEMENT").status is Status.NOT_FOUND


def test_a_directors_service_agreement_is_employment():
    clause = "The Executive shall receive a salary, which the Employer reviews with the Executive each year."
    assert found(answer_to("contract_type", *[clause] * 4, title="SERVICE AGREEMENT")) == ["Employment"]
