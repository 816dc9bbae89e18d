import pytest

from lexdesk.text.names import start_of_name
from tests.support.values import FILLER, SIGNING, values_of, with_clauses, with_opening

FIELD = "parties"


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("between Alder Mills, Inc. and Birch Retail LLC", ["Alder Mills, Inc.", "Birch Retail LLC"]),
        (
            "between the Town of Elmford, a municipal corporation (“Town”), and Maria J. Okafor (“Consultant”)",
            ["Town of Elmford", "Maria J. Okafor"],
        ),
        (
            "among Alder GmbH (“Alder”), Birch Pty Ltd (“Birch”) and Cedar Bank, N.A. (“Agent”)",
            ["Alder GmbH", "Birch Pty Ltd", "Cedar Bank, N.A."],
        ),
        (
            "between Alder Mills, Inc., d/b/a Mill Direct (“Supplier”), and Birch LLC, a subsidiary of Oak plc "
            "(“Customer”)",
            ["Alder Mills, Inc.", "Birch LLC"],
        ),
        (
            "between Institute of Soil and Water Research (“ISWR”), and Hale, Orr & Pike LLP (“Firm”)",
            ["Institute of Soil and Water Research", "Hale, Orr & Pike LLP"],
        ),
        (
            "between At Ease Travel Corp., a Utah corporation (“Agency”), and 4417702 Ontario Limited (“Client”)",
            ["At Ease Travel Corp.", "4417702 Ontario Limited"],
        ),
        (
            "between Alder Fund II, L.P. (“Seller”) and Alder Fund III, L.P. (“Buyer”)",
            ["Alder Fund II, L.P.", "Alder Fund III, L.P."],
        ),
        (
            "between Alder (Europe) Limited, whose office is at 4 Mill Lane, Leeds (“Supplier”), and Birch S.A., "
            "represented by Mr. Paul Roy (“Customer”)",
            ["Alder (Europe) Limited", "Birch S.A."],
        ),
        (
            "by the Elmford Police Department, hereafter called the “Host”, and Lake County Sheriff’s Office, "
            "hereafter called the “Guest”",
            ["Elmford Police Department", "Lake County Sheriff's Office"],
        ),
        (
            "between Jane Roe and John Doe (together, “Tenant”) and Elm Properties, LLC (“Landlord”)",
            ["Jane Roe", "John Doe", "Elm Properties, LLC"],
        ),
        (
            "among Alder Inc. (“Alder”), Birch LLC (“Birch”), and John Smith, an individual (“Smith”)",
            ["Alder Inc.", "Birch LLC", "John Smith"],
        ),
        (
            "between Alder Mills, Inc., an Ohio corporation, d/b/a MILL DIRECT (hereinafter “MILL DIRECT”), having "
            "its office in Elmford, and Birch LLC (“Customer”)",
            ["Alder Mills, Inc.", "Birch LLC"],
        ),
        pytest.param(
            "between Ann Reed, director of Millworks (“Client”) and Tom Hale, president of Birch LLC (“Vendor”)",
            ["Millworks", "Birch LLC"],
            marks=pytest.mark.xfail(reason="the encoder takes an officer who is named first for the party"),
        ),
        (
            "between Birch LLC (“Company”) and Tom Hale, president of Birch LLC (“Executive”)",
            ["Birch LLC", "Tom Hale"],
        ),
        (
            "between Alder Inc. (“Alder”) and Birch LLC (“Birch”), to amend that certain Supply Agreement among "
            "Oak Corp. (“Oak”), Elm Ltd. (“Elm”) and Birch",
            ["Alder Inc.", "Birch LLC"],
        ),
        ("between Alder Mills, Inc. (“Supplier”) and ______________ (“Customer”)", ["Alder Mills, Inc."]),
        ("between Alder Mills, Inc. (“Supplier”) and [Customer Name] (“Customer”)", ["Alder Mills, Inc."]),
    ],
)
def test_every_party_by_its_legal_name(words, names):
    assert with_opening(f"This Agreement is made on March 4, 2021 {words}.").found(FIELD) == names


def test_a_signature_label_is_no_part_of_a_name():
    signatures = [SIGNING, "ACCEPTED FOR ALDER MILLS, INC.", "By: /s/ Ann Reed"]
    values = with_opening("This Agreement is made by Alder Mills, Inc. (“Supplier”).", *signatures)
    assert values.found(FIELD) == ["Alder Mills, Inc."]


def test_the_publisher_of_standard_terms_is_no_party():
    opening = (
        "This Agreement is between Alder Inc. and Birch LLC and uses the rules published by the Timber and Pulp "
        "Association, Inc. (the “Publisher”)."
    )
    assert with_opening(opening).found(FIELD) == ["Alder Inc.", "Birch LLC"]


def test_the_first_word_of_a_name_is_no_further_party():
    opening = (
        "This Agreement is between Alder 9 Mills, Inc. (“Alder 9”), an Ohio corporation, and Birch LLC (“Birch”). "
        "WHEREAS, Alder 9 Mills, Inc. (“Alder 9”) saws timber, Birch and Alder 9 agree as follows."
    )
    assert with_opening(opening).found(FIELD) == ["Alder 9 Mills, Inc.", "Birch LLC"]


def test_legal_names_and_defined_names_are_each_evidence():
    values = with_clauses()
    assert values[FIELD].details["defined_names"] == "Alder Mills, Inc. (“Supplier”); Birch Retail LLC (“Customer”)"
    assert set(values.quoted(FIELD)[:4]) == {"Alder Mills, Inc.", "Supplier", "Birch Retail LLC", "Customer"}


def test_parties_set_out_one_to_a_paragraph():
    values = values_of(
        "SUPPLY AGREEMENT",
        "THIS AGREEMENT is dated 4 March 2021",
        "PARTIES",
        "(1) Alder Mills Limited incorporated in England with company number 0451177 (Supplier)",
        "(2) Birch Retail plc incorporated in Scotland with company number SC88120 (Customer)",
        "BACKGROUND",
        "The Supplier buys its timber from Cedar Forests Limited.",
    )
    assert values.found(FIELD) == ["Alder Mills Limited", "Birch Retail plc"]


def test_a_company_in_the_recitals_is_no_party():
    values = with_clauses(after=["WHEREAS, Oak Holdings, Inc., a Texas corporation (“Oak”), owns Supplier;"])
    assert values.found(FIELD) == ["Alder Mills, Inc.", "Birch Retail LLC"]


def test_a_party_named_only_where_it_signs():
    opening = "This Agreement is between Alder Mills, Inc. (“Company”) and the person who signs below (“Employee”)."
    values = with_opening(opening, SIGNING, "Alder Mills, Inc.", "By: /s/ Ann Reed", "Employee: Tom B. Hale")
    assert values.found(FIELD) == ["Alder Mills, Inc.", "Tom B. Hale"]


def test_a_letter_binds_its_writer_and_its_addressee():
    values = values_of(
        "Alder Mills, Inc.",
        "March 4, 2021",
        "Birch Retail LLC",
        "Attention: Tom Hale",
        "Dear Mr. Hale:",
        FILLER,
        "Very truly yours,",
        "Alder Mills, Inc.",
        "By: /s/ Ann Reed",
        "Accepted and agreed:",
        "Birch Retail LLC",
        "By: /s/ Tom Hale",
    )
    assert sorted(values.found(FIELD)) == ["Alder Mills, Inc.", "Birch Retail LLC"]
    assert values.found("agreement_date") == ["2021-03-04"]


@pytest.mark.parametrize("text", ["1) Alder AB", "(b) Alder AB", ") Alder AB", "Alder AB"])
def test_a_name_begins_after_its_number_in_a_list(text):
    assert text[start_of_name(text, 0, 0) :] == "Alder AB"


@pytest.mark.parametrize(
    ("before", "earliest", "name"),
    [
        ("made by Talleres ", 0, "Talleres del Rio SA"),
        ("made by Talleres ", 12, "del Rio SA"),
        ("Between ", 0, "del Rio SA"),
        ("Title: Director ", 0, "del Rio SA"),
    ],
)
def test_a_name_takes_in_a_doubtful_first_word_but_not_a_label(before, earliest, name):
    text = f"{before}del Rio SA"
    assert text[start_of_name(text, len(before), earliest) :] == name
