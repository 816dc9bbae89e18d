from hypothesis import given, settings
from hypothesis import strategies as st

from lexdesk.core.options import ReadOptions
from lexdesk.reading import read
from lexdesk.sections import outline
from lexdesk.text.sentences import MAX_CHARACTERS, split_sentences
from tests.support.contracts import contract_pdf
from tests.support.libraries import analysis_of


def sentences_of(*paragraphs, footer=""):
    document = read(contract_pdf(["SUPPLY AGREEMENT", *paragraphs], footer), "a.pdf", ReadOptions())
    return document, split_sentences(document, outline(document))[1:]


def test_abbreviations_do_not_end_a_sentence():
    first = "Alder Corp. of Ft. Wayne shall ship to Mr. J. Birch by Jan. 5, 2027."
    _, sentences = sentences_of(f"{first} The goods go to Birch Inc. Each crate is sealed.")
    assert [s.text for s in sentences] == [first, "The goods go to Birch Inc.", "Each crate is sealed."]


def test_a_heading_becomes_context_and_leaves_the_sentence():
    _, sentences = sentences_of("1. Ending", "1.1 Notice. Either party may end this Agreement on notice.")
    assert (sentences[-1].text, sentences[-1].context) == (
        "Either party may end this Agreement on notice.",
        "Ending. Notice.",
    )


def test_a_list_item_has_its_lead_in_as_context():
    _, sentences = sentences_of(
        "1. Limits. Without the consent of the Seller, the Buyer shall not:",
        "(a) assign this Agreement; or",
        "(b) resell the Goods.",
    )
    assert sentences[-1].text == "resell the Goods."
    assert sentences[-1].context.endswith("the Buyer shall not:")


def test_a_sentence_broken_by_a_footer_comes_out_whole():
    long = "The Seller shall pack " + "and label and weigh and seal " * 30 + "each crate."
    document, sentences = sentences_of(*(f"{n}. Packing. {long}" for n in range(1, 13)), footer="Confidential")
    assert [s.text for s in sentences] == [long] * 12
    assert any(len({document.page_at(span.start) for span in s.spans}) == 2 for s in sentences)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.sampled_from(["Seller", "pays", "fees;", "Inc.", "due.", "now,", "x" * 400]), min_size=1, max_size=60)
)
def test_no_wording_is_lost_and_no_sentence_is_too_long(words):
    analysis = analysis_of([" ".join(["Buyer", *words])])
    sentences = split_sentences(analysis.document, analysis.outline)
    assert "".join(s.text for s in sentences).replace(" ", "") == "".join(["Buyer", *words])
    assert all(len(s.text) <= MAX_CHARACTERS and s.text == analysis.document.text_of(s.spans) for s in sentences)
