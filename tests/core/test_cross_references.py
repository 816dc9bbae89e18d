import pytest

from lexdesk.core.cross_references import References
from tests.support.libraries import analysis_of

PARAGRAPHS = [
    "Harbor Foods, Inc. (the “Buyer”) agrees with the Seller.",
    "1. “Control” means owning most of the votes.",
    "2. “Change of Control” of a party means a new owner.",
    "3. “Subsidiary” or “Unit(s)” means a company under Control.",
    "4. Fees. They are due (a) monthly or (b) yearly.",
    "“Buyer” has the meaning given above.",
    "5. Audit. Once a year.",
    "5. Notices. In writing.",
]


def target(sentence, words):
    analysis = analysis_of([*PARAGRAPHS, sentence])
    found = References(analysis).at(analysis.document.text.rindex(words))
    return found and PARAGRAPHS.index(analysis.document.text_of(found.target))


@pytest.mark.parametrize(
    ("sentence", "words", "paragraph"),
    [
        ("Tell the Buyer's lawyer.", "Buyer", 0),
        ("On a Change of Control it ends.", "Control", 2),
        ("If Control passes it ends.", "Control", 1),
        ("It binds Subsidiaries too.", "Subsidiaries", 3),
        ("And each Unit.", "Unit", 3),
        ("Subject to Section 4(b) of this Agreement.", "Section", 4),
        ("Sections 1, 2 and 4 survive.", "2", 2),
        ("Sections 1, 2 and 4 survive.", "4", 4),
    ],
)
def test_a_term_or_a_citation_leads_to_its_clause(sentence, words, paragraph):
    assert target(sentence, words) == paragraph


@pytest.mark.parametrize(
    ("sentence", "words"),
    [
        ("It is beyond their control.", "control"),
        ("As in Section 4 of the Lease.", "4"),
        ("As in Section 4 (Fees) of the Lease.", "4"),
        ("As in 15 U.S.C. § 4.", "4"),
        ("As in Section 5.", "5"),
        ("As in Section 40.", "40"),
        ("Here “Control” means a veto, and Control is lost.", "Control"),
    ],
)
def test_what_is_elsewhere_or_in_doubt_leads_nowhere(sentence, words):
    assert target(sentence, words) is None
