import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdesk.core.document import CautionKind, Page, Span, Style
from lexdesk.reading.assembly import assemble
from lexdesk.reading.characters import plain_word
from lexdesk.reading.page_text import PageText, Word
from tests.support.pages import (
    LEADING,
    LEFT,
    LINES,
    TEXT,
    TOP,
    caution_kinds,
    clean_page,
    clean_pdf,
    new_page,
    place_of,
    read_drawn,
    words_styled,
    write,
    write_pieces,
)

RAISED = {"fontsize": 7, "rise": 4}


def test_words_keep_their_place_size_and_colour():
    page = write(new_page(), ["Fees are due"], color=(1, 0, 0))
    document = read_drawn(page)
    box = document.boxes_of([Span(5, 8)])[0]
    wanted = place_of(page, "are")
    assert (box.page, box.x0, box.x1) == pytest.approx((1, wanted.x0, wanted.x1), abs=0.1)
    assert box.y0 < TOP - 8 < TOP < box.y1
    assert set(document.words["size"]) == {11}
    assert set(document.words["colour"]) == {0xFF0000}


def test_a_change_of_style_does_not_split_a_word():
    pieces = [('(the "', {}), ("Buyer", {"fontname": "hebo"}), ('") buys ', {}), ("goods", {"fontname": "heit"})]
    document = read_drawn(write_pieces(new_page(), pieces))
    assert document.text == '(the "Buyer") buys goods'
    assert words_styled(document, Style.BOLD) == ['"Buyer")']
    assert words_styled(document, Style.ITALIC) == ["goods"]


def test_a_rule_under_words_is_an_underline_and_a_border_is_not():
    page = clean_page()
    place = place_of(page, "Termination.")
    page.draw_line((place.x0, TOP + 7 * LEADING + 1.5), (place.x1, TOP + 7 * LEADING + 1.5), width=0.6)
    page.draw_line((40, TOP + 2), (570, TOP + 2), width=0.6)
    assert words_styled(read_drawn(page), Style.UNDERLINE) == ["Termination."]


def test_a_typed_row_of_dashes_is_an_underline():
    page = write(new_page(), ["8.5 Audit. The Buyer may", "    -----", "inspect the records."], fontname="cour")
    document = read_drawn(page)
    assert document.text == "8.5 Audit. The Buyer may\ninspect the records."
    assert words_styled(document, Style.UNDERLINE) == ["Audit."]


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        ([("within 30", {}), ("1", RAISED), (" days", {})], "within 30 days"),
        ([("in 2025", {}), ("12", RAISED), (".", {})], "in 2025."),
        ([("$500", {}), ("(2)", RAISED), (" a month", {})], "$500 a month"),
        ([("the 21", {}), ("st", RAISED), (" day", {})], "the 21st day"),
        ([("the (30", {}), ("th", RAISED), (") day", {})], "the (30th) day"),
        ([("90 m", {}), ("2", RAISED), (" of floor", {})], "90 m² of floor"),
        ([("at 1", {}), ("1", RAISED), ("/", {}), ("2", {"fontsize": 7}), ("%", {})], "at 1 1/2%"),
        ([("CO", {}), ("2", {"fontsize": 7, "rise": -2}), (" output", {})], "CO2 output"),
        ([("1", RAISED), ("Calendar days.", {})], "1 Calendar days."),
        ([("within 30¹ days", {})], "within 30 days"),
    ],
)
def test_raised_and_lowered_text(pieces, text):
    assert read_drawn(write_pieces(new_page(), pieces)).text == text


@pytest.mark.parametrize(
    ("text", "font", "plain"),
    [
        ("e\ufb00ective", "Times", ["effective"]),
        ("non\u2011exclusive\u037e", "Times", ["non-exclusive;"]),
        ("30\u202fdays\u200b", "Times", ["30", "days"]),
        ("\uf0b7", "Symbol", ["•"]),
        ("\uf0fe", "Wingdings", ["☒"]),
    ],
)
def test_look_alikes_become_plain_characters(text, font, plain):
    assert [word.text for word in plain_word(Word(text, 0, 0, 50, 12, 11, font=font))] == plain


@pytest.mark.parametrize("turn", [90, 180, 270])
@pytest.mark.parametrize("set_upright", [True, False])
def test_turned_pages_are_read_upright(turn, set_upright):
    clean = read_drawn(clean_page())
    pdf = pymupdf.open()
    page = pdf.new_page(width=612, height=792) if turn == 180 else pdf.new_page(width=792, height=612)
    page.show_pdf_page(page.rect, clean_pdf(), rotate=turn)
    page.set_rotation(turn if set_upright else 0)
    document = read_drawn(page)
    assert document.text == TEXT
    assert document.pages == (Page(1, 612, 792, rotation=0 if set_upright else turn),)
    assert document.lines[3].box == pytest.approx(clean.lines[3].box, abs=0.1)


@pytest.mark.parametrize(
    "look",
    [{"morph": (pymupdf.Point(150, 220), pymupdf.Matrix(40))}, {"color": (0.8, 0.8, 0.8)}, {"fill_opacity": 0.2}],
)
def test_watermarks_are_left_out(look):
    assert read_drawn(write(clean_page(), ["DRAFT COPY"], x=100, y=200, fontsize=50, **look)).text == TEXT


def test_a_large_title_is_not_a_watermark():
    assert read_drawn(write(clean_page(), ["LICENCE"], y=70, fontsize=40)).text == f"LICENCE\n{TEXT}"


def test_a_stamp_up_the_margin_stays_out_of_the_sentences():
    assert read_drawn(write(clean_page(), ["Filed with the county clerk"], x=30, y=240, rotate=90)).text == TEXT


def test_text_printed_twice_is_read_once():
    assert read_drawn(write(clean_page(), LINES[:1], x=LEFT + 0.3)).text == TEXT


def test_a_contract_in_another_language_is_marked():
    german = [
        "Der Vertrag beginnt mit seiner Unterzeichnung und läuft auf unbestimmte Zeit.",
        "Er kann von jeder Partei mit einer Frist von drei Monaten gekündigt werden.",
        "Es gilt deutsches Recht, soweit nichts anderes schriftlich vereinbart ist.",
    ]
    document = read_drawn(write(new_page(), german))
    assert document.text == "\n".join(german)
    assert caution_kinds(document) == [CautionKind.NOT_ENGLISH]
    assert read_drawn(clean_page()).cautions == ()


@st.composite
def runs(draw):
    x, y, size = draw(st.integers(0, 500)), draw(st.integers(0, 120)), draw(st.sampled_from([7, 11, 20]))
    texts = draw(
        st.lists(st.sampled_from(["the", "non-", "30", "th", "__,", "$", "-", "---", "Fee"]), min_size=1, max_size=6)
    )
    return [Word(text, x + 25 * i, y, x + 25 * i + 21, y + size, size) for i, text in enumerate(texts)]


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.lists(runs(), max_size=25))
def test_any_page_gives_tables_that_fit_the_text(page_runs):
    document = assemble([PageText(Page(1, 612, 792), page_runs)])
    words = [document.text[word["start"] : word["end"]] for word in document.words]
    assert all(words)
    assert "".join(words) == "".join(document.text.split())
    for line in document.lines:
        assert document.text[slice(*line.span)] == " ".join(words[line.first_word : line.end_word])
