import pytest

from lexdesk.core.answer import Status
from lexdesk.text.addresses import find_addresses, one_line
from tests.support.pages import new_page, read_drawn, write
from tests.support.terms import OPENING, answer_to, found, terms_of

FIELD = "notice_address"
CLAUSE = "Notices. All notices under this Agreement shall be sent by courier"
VENDOR, CUSTOMER = "12 Mill Road, Suite 4, Salem, OR 97301", "800 Quarry Avenue, Denver, CO 80202"
WITH_ADDRESSES = (
    f"This Agreement is made between Alder Works LLC, with offices at {VENDOR} (“Vendor”), and Birch Labs, Inc.,"
    f" with offices at {CUSTOMER} (“Customer”)."
)


@pytest.mark.parametrize(
    "address",
    [
        "12 Mill Road\nSuite 4\nSalem, OR 97301",
        "P.O. Box 41207\nLas Vegas, NV 89101",
        "One Harbor Plaza, 9th Floor\nNew Haven, CT 06510-1234",
        "Wren House\n3 Tanner Row\nYork YO1 6JB\nUnited Kingdom",
        "55 Larch Street East\nGuelph, Ontario N1H 3T9\nCanada",
        "Lindenstraße 18\n80331 München\nGermany",
        "4-1, Sakuragawa 2-chome, Naniwa-ku\nOsaka, Japan",
        "7 rue des Lilas\n69003 Lyon\nFrance",
    ],
)
def test_an_address_is_read_whole_and_no_further(address):
    text = f"Alder Works LLC\n{address}\nAttn: Legal\nFax: 555-010-2000\n"
    assert [one_line(text[start:end]) for start, end in find_addresses(text)] == [address.replace("\n", ", ")]


def test_prose_holds_no_address():
    assert not list(find_addresses("Within 30 Business Days, under Section 12 Court orders bind 2 Parties in 2026."))


def test_listed_addresses_are_found_without_the_copies():
    lines = [
        "If to Vendor:",
        VENDOR,
        "with a copy to:",
        "Finch & Owl LLP",
        "9 Court Street, Boise, ID 83702",
        "If to Customer:",
        CUSTOMER,
    ]
    assert found(answer_to(FIELD, [f"{CLAUSE} to these addresses:", *lines])) == [VENDOR, CUSTOMER]


def test_addresses_in_a_sentence_are_found():
    assert found(answer_to(FIELD, f"{CLAUSE} to Vendor at {VENDOR}, and to Customer at {CUSTOMER}.")) == [
        VENDOR,
        CUSTOMER,
    ]


def test_addresses_side_by_side_are_kept_apart():
    page = write(new_page(), ["SERVICES AGREEMENT", OPENING[:60], f"1. {CLAUSE} to:"])
    write(page, ["If to Vendor:", "12 Mill Road, Suite 4", "Salem, OR 97301"], y=160)
    write(page, ["If to Customer:", "800 Quarry Avenue", "Denver, CO 80202"], x=330, y=160)
    assert found(terms_of(read_drawn(page))[FIELD]) == [VENDOR, CUSTOMER]


def test_a_reference_leads_to_the_opening():
    answer = answer_to(FIELD, f"{CLAUSE} to the addresses first written above.", opening=WITH_ADDRESSES)
    assert (found(answer), answer.details) == ([VENDOR, CUSTOMER], {"given_in": "the opening of the contract"})


def test_a_reference_leads_to_the_signature_block():
    signing = ["IN WITNESS WHEREOF, the parties have signed.", "By: /s/ A. Reed", f"Address: {CUSTOMER}"]
    answer = answer_to(FIELD, f"{CLAUSE} to the address under its signature.", opening=WITH_ADDRESSES, after=signing)
    assert found(answer) == [CUSTOMER]


def test_a_reference_leads_to_a_schedule():
    schedules = ["SCHEDULE A", f"Deliver to {VENDOR}", "SCHEDULE B", f"Birch Labs, Inc., {CUSTOMER}"]
    answer = answer_to(FIELD, f"{CLAUSE} to the address given in Schedule B.", after=schedules)
    assert (found(answer), answer.details) == ([CUSTOMER], {"given_in": "Schedule B"})


def test_an_address_that_is_not_named_for_notices_is_left_alone():
    assert answer_to(FIELD, f"{CLAUSE}.", opening=WITH_ADDRESSES).status is Status.NOT_FOUND


def test_a_redacted_address_is_not_taken_from_the_opening():
    clause = [f"{CLAUSE} to the addresses below:", "If to Vendor: [***]", "If to Customer: [***]"]
    answer = answer_to(FIELD, clause, opening=WITH_ADDRESSES)
    assert (answer.status, answer.values) == (Status.FOUND, ())
