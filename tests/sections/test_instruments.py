import pytest

from lexdesk.core.document import CautionKind
from lexdesk.sections import outline
from lexdesk.sections.instruments import first_pages
from tests.support.pages import LINES, read_bytes
from tests.support.papers import LETTER, SALE, SUPPLY, agreement, paper_pdf

ATTACHING = [*SUPPLY[:4], "The parties shall observe the attached Equipment Sale Agreement.", *SUPPLY[4:]]

SIDE_LETTER = [
    "May 2, 2025",
    "Dear Ms Reyes:",
    "You will keep our drawings secret for two years, and use them only to quote for the supply of bolts.",
]
TAKEN_UP = ["Accepted and agreed:", "By: ________"]
BY_DEFINITIONS = [
    "CONFIDENTIALITY AGREEMENT",
    'In connection with a possible sale of its mill, Oak Mills, Inc. (the "Company") will show its books to Yew Retail '
    'LLC (the "Bidder"), which agrees to the terms below in return.',
    "1. Bidder shall keep the books secret.",
]
BY_ROLES = ["EMPLOYMENT AGREEMENT", "Employer: Oak Mills, Inc.", "Employee: Sam Okafor", "The job is permanent."]
IN_ITS_OWN_WORDS = [
    "Translated from the Dutch",
    "Cleaning Convention",
    "Lindehof Diensten BV will clean the halls of Zwaluw Textiel NV each night, as the two have now settled.",
    "By: /s/ Anke Maes",
]
LONG = [[*SUPPLY[:2], *(f"{number}. {' '.join(LINES)}" for number in range(1, 5))]]
LONG += [[f"{number}. {' '.join(LINES)}" for number in range(first, first + 5)] for first in (5, 10, 15)]
LAST_CLAUSE = ["20. ENTIRE AGREEMENT", "This Agreement is the whole of what was made between the parties."]


@pytest.mark.parametrize(
    ("pages", "starts"),
    [
        ([SUPPLY, SALE], {2}),
        ([SUPPLY, ["EXHIBIT A", *LINES], SALE], {3}),
        ([SUPPLY, agreement("SUPPLY AGREEMENT", ("Elm Labs, Inc.", "Ash Co."), "Utah"), SALE], {2, 3}),
        ([SUPPLY, ["EXHIBIT A", *SALE]], set()),
        ([SUPPLY, ["SCHEDULE 2"], SALE], set()),
        ([ATTACHING, SALE], set()),
        ([SUPPLY[:5], SALE], set()),
        ([SUPPLY, SUPPLY], set()),
        ([SUPPLY, [*SIDE_LETTER, *TAKEN_UP]], {2}),
        ([SUPPLY, SIDE_LETTER], set()),
        ([SUPPLY, ["EXHIBIT A", *SIDE_LETTER, *TAKEN_UP]], set()),
        ([SUPPLY, BY_DEFINITIONS], {2}),
        ([SUPPLY, BY_ROLES], {2}),
        ([SUPPLY, IN_ITS_OWN_WORDS], {2}),
        ([SUPPLY, IN_ITS_OWN_WORDS[:3]], set()),
        ([[*SUPPLY[:4], "Zwaluw Textiel NV will do the weaving.", *SUPPLY[4:]], IN_ITS_OWN_WORDS], set()),
        ([[*SUPPLY[:2], *LINES], BY_ROLES], set()),
        ([SUPPLY, ["EQUIPMENT SALE AGREEMENT", "Execution copy"], SALE], {2}),
        ([SUPPLY, ["Exhibit 10.4", "SUPPORT AGREEMENT", "Elm Labs will mend the mill."]], {2}),
        ([SUPPLY, ["EX-10.4 3 support.htm", "EXHIBIT B", *SALE]], {2}),
        ([*LONG, SALE], {5}),
        ([*LONG, LAST_CLAUSE], set()),
        ([["ORDER FORM", *SUPPLY[1:]], SALE], set()),
        (
            [
                [*SUPPLY[:2], "Staff sign the Notices Agreement.", *SUPPLY[2:]],
                ["NOTICES AGREEMENT", "This Agreement is made on ______ between ______ and ______."],
            ],
            set(),
        ),
    ],
)
def test_only_a_separately_made_agreement_begins_another_contract(pages, starts):
    document = read_bytes(paper_pdf(*pages))
    assert first_pages(document, outline(document)) == starts


@pytest.mark.parametrize(
    ("paragraphs", "kind"),
    [
        (LETTER, "a letter of notice"),
        (["Fir Capital LLC", "Tax Invoice No. 1042", "Bolts $900", "Amount due $900, in 30 days."], "an invoice"),
        (["Sam Okafor", "Work Experience", "Negotiated exclusive licences.", "Education", "LL.B., 2015"], "a CV"),
        (SUPPLY, None),
        ([*LETTER, "Accepted and agreed:", "By: ________"], None),
        (["ORDER FORM", "Invoice: monthly", "Total $900", "By signing, Buyer orders these goods."], None),
    ],
)
def test_what_is_not_a_contract_is_named(paragraphs, kind):
    cautions = outline(read_bytes(paper_pdf(paragraphs))).cautions
    told = [caution.message for caution in cautions if caution.kind is CautionKind.NOT_A_CONTRACT]
    assert [message.split(",")[0] for message in told] == ([f"This looks like {kind}"] if kind else [])
