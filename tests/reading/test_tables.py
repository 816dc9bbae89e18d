"""Tables drawn cell by cell, and the labels that their values come out with."""

import io
from itertools import chain

import docx
import pymupdf
import pytest

from lexdesk.core.outline import SectionKind
from lexdesk.sections import outline
from tests.support.pages import LINES, new_page, read_bytes, read_drawn, write
from tests.support.scans import scan_of

RENEWAL = "This contract renews for one year\nunless a party gives sixty days of\nwritten notice to the other."
PAIRS = [["Start date", "1 March 2025"], ["Length of the\ninitial term", "Two years"], ["Renewal", RENEWAL]]
PRICES = [["Item", "Quantity", "Annual fee"], ["Platform licence", "40", "$12,000"], ["Support", "25", "$3,500"]]


def table(page, rows, edges, *, bold=lambda row, column: column == 0, rules="grid", centred=False, top=90):
    for number, row in enumerate(rows):
        height = 13 * max(text.count("\n") + 1 for text in row) + 10
        for column, text in enumerate(row):
            right = edges[column + 1] if column + 1 < len(row) else edges[-1]
            drop = (height - 23 - 13 * text.count("\n")) / 2 if centred else 0
            look = {"fontname": "hebo" if bold(number, column) else "helv", "fontsize": 11, "lineheight": 1.18}
            page.insert_text((edges[column] + 6, top + 15 + drop), text, **look)
            if rules == "grid":
                page.draw_rect((edges[column], top, right, top + height), width=0.7)
        if rules == "level":
            page.draw_line((edges[0], top + height), (edges[-1], top + height), width=0.7)
        top += height
    return page


def small_page():
    return pymupdf.open().new_page(width=520, height=300)


def values(document):
    return [(one.label, document.text_of(one.spans)) for one in outline(document).sections if one.label]


def flat(pairs):
    return [tuple(text.replace("\n", " ") for text in pair) for pair in pairs]


@pytest.mark.parametrize("is_scan", [False, True])
@pytest.mark.parametrize(("rules", "centred"), [("grid", False), ("grid", True), ("level", True), (None, False)])
def test_a_value_has_the_label_beside_it(rules, centred, is_scan):
    page = table(small_page(), PAIRS, [60, 180, 420], rules=rules, centred=centred)
    assert values(read_drawn(scan_of(page) if is_scan else page)) == flat(PAIRS)


@pytest.mark.parametrize("rules", ["grid", None])
@pytest.mark.parametrize("is_bold", [False, True])
def test_a_row_may_hold_several_pairs(rules, is_bold):
    rows = [["Customer", "Birch Lane Foods", "Start date", "1 March 2025"], ["Law", "Ontario", "Notice", "60 days"]]
    page = table(small_page(), rows, [40, 130, 270, 360, 490], bold=lambda _, at: is_bold and at % 2 == 0, rules=rules)
    assert values(read_drawn(page)) == [tuple(row[at : at + 2]) for row in rows for at in (0, 2)]


@pytest.mark.parametrize("rules", ["grid", "level", None])
def test_a_price_has_its_row_and_column_on_the_next_page_too(rules):
    page = table(new_page(), PRICES, [60, 220, 320, 450], bold=lambda row, _: row == 0, rules=rules, top=640)
    later = [["Hosting", "12", "$900"], ["Training", "30", "$450"]]
    last = table(new_page(page.parent), later, [60, 220, 320, 450], bold=lambda *_: False, rules=rules)
    found = dict(values(read_drawn(last)))
    assert (found["Platform licence, Annual fee"], found["Support, Quantity"]) == ("$12,000", "25")
    assert found["Training, Annual fee"] == "$450"


@pytest.mark.parametrize("rules", ["grid", None])
def test_passages_that_wrap_side_by_side_are_not_interleaved(rules):
    passages = ["It starts on the day\nthat both have\nsigned it.", RENEWAL, "The law of Ohio\ngoverns it."]
    rows = [["Term", "Renewal", "Law"], passages]
    page = table(small_page(), rows, [30, 160, 370, 500], bold=lambda row, _: row == 0, rules=rules)
    assert values(read_drawn(page)) == flat(zip(*rows, strict=True))


def test_a_box_may_hold_its_own_caption_and_a_label_may_span_rows():
    boxes = [["START DATE\n1 March 2025", "GOVERNING LAW\nOntario"]]
    page = table(small_page(), boxes, [60, 240, 420], bold=lambda *_: False)
    page.draw_rect((60, 160, 180, 206))
    page.insert_text((66, 187), "Fees", fontsize=11)
    table(page, [["$400 a month"], ["$900 to set up"]], [180, 420], bold=lambda *_: False, top=160)
    assert values(read_drawn(page)) == [
        ("START DATE", "1 March 2025"),
        ("GOVERNING LAW", "Ontario"),
        ("Fees", "$400 a month"),
        ("Fees", "$900 to set up"),
    ]


def test_a_word_file_keeps_its_own_cells():
    file, word = io.BytesIO(), docx.Document()
    for rows in (flat(PAIRS), PRICES):
        made = word.add_table(len(rows), len(rows[0]))
        for row, texts in zip(made.rows, rows, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
        word.add_paragraph("The Customer shall pay these fees.")
    word.add_paragraph("Item 4\tExpiry date\t30 June 2027")
    word.save(file)
    found = values(read_bytes(file.getvalue(), "order.docx"))
    assert found[:3] == flat(PAIRS)
    assert {("Support, Annual fee", "$3,500"), ("Expiry date", "30 June 2027")} < set(found)


def test_addresses_side_by_side_are_not_labels_and_values():
    left, right = ["Town of Alder", "12 Mill Street", "Alder, Ohio"], ["Orca Systems", "9 Quay Road", "Dover, Kent"]
    assert values(read_drawn(write(write(new_page(), left), right, x=320))) == []
    page = write(write(new_page(), ["To Customer:", *left]), ["To Supplier:", *right], x=320)
    assert values(read_drawn(page)) == [("To Customer", " ".join(left)), ("To Supplier", " ".join(right))]


def test_every_word_is_in_one_section_and_the_clauses_stay_clauses():
    document = read_drawn(write(table(new_page(), PAIRS, [60, 180, 420]), LINES, y=260))
    sections = outline(document).sections
    assert " ".join(document.text_of(one.spans) for one in sections).split() == document.text.split()
    assert [one.kind for one in sections] == [SectionKind.TABLE] * 6 + [SectionKind.CLAUSE] * 3


def test_a_label_centred_beside_a_long_passage_between_level_rules():
    rows = [["Term", "\n".join([*LINES[:4], "", *LINES[4:]])], ["Fees", "$400 a month"], ["Renewal", RENEWAL]]
    page = table(new_page(), rows, [60, 180, 480], rules="level", centred=True)
    page.draw_line((60, 90), (480, 90), width=0.7)
    found = values(read_drawn(page))
    assert " ".join(text for label, text in found if label == "Term") == " ".join(LINES)
    assert found[-2:] == flat(rows[1:])


FACTS = [["Birch Lane Foods", "1 March 2025"], ["Ontario", "60 days"]]
CAPTIONS = [["Customer", "Start date"], ["Governing law", "Notice period"]]


def test_a_value_on_a_line_may_have_its_caption_under_it():
    page = small_page()
    for y, facts, captions in zip((90, 124), FACTS, CAPTIONS, strict=True):
        for x, fact, caption in zip((60, 280), facts, captions, strict=True):
            write(write(page, [fact], x=x, y=y), [caption], x=x, y=y + 13, fontsize=8)
            page.draw_line((x, y + 3), (x + 180, y + 3), width=0.6)
    assert values(read_drawn(page)) == list(zip(chain(*CAPTIONS), chain(*FACTS), strict=True))


@pytest.mark.parametrize(("case", "size"), [(str.upper, 11), (str, 8)])
def test_further_rows_of_headings_are_known_by_their_capitals_or_small_type(case, size):
    page, captions = small_page(), [[case(one) for one in row] for row in (CAPTIONS[0], ["Depot", "Lead time"])]
    for top, headings, facts in zip((90, 136), captions, FACTS, strict=True):
        table(page, [["", ""], facts], [60, 240, 420], bold=lambda *_: False, top=top)
        for x, heading in zip((66, 246), headings, strict=True):
            write(page, [heading], x=x, y=top + 15, fontsize=size)
    assert values(read_drawn(page)) == list(zip(chain(*captions), chain(*FACTS), strict=True))


def test_a_total_under_the_prices_is_labelled_as_one():
    page = table(small_page(), [*PRICES, ["Total", "", "$15,500"]], [60, 220, 320, 450], bold=lambda row, _: row == 0)
    assert values(read_drawn(page))[-1] == ("Total", "$15,500")


def test_a_cell_merged_over_several_pairs_only_names_their_group():
    page = table(small_page(), [PAIRS[0], ["End date", "30 June 2027"]], [140, 260, 420], bold=lambda *_: False)
    page.draw_rect((60, 90, 140, 136), width=0.7)
    write(page, ["Term"], x=66, y=105)
    assert values(read_drawn(page)) == [("Start date", "1 March 2025"), ("End date", "30 June 2027")]


@pytest.mark.parametrize("rules", ["grid", None])
def test_options_that_wrap_side_by_side_stay_apart(rules):
    options = [RENEWAL, "This contract ends on its last day\nand does not renew, whatever\nthe parties may do."]
    page = table(small_page(), [options], [50, 280, 510], bold=lambda *_: False, rules=None)
    for x in (42, 272):
        page.draw_rect((x, 96, x + 9, 105), width=0.7)
        if rules:
            page.draw_rect((x - 6, 88, x + 224, 140), width=0.7)
    page.draw_polyline([(273, 100), (276, 104), (282, 94)], width=0.9, closePath=False)
    document = read_drawn(page)
    live = [document.text_of(one.spans) for one in outline(document).sections if not one.kind.is_aside]
    assert live == [f"☒ {options[1]}".replace("\n", " ")]


def test_few_white_headings_on_a_wide_black_band_are_no_redaction():
    page = table(small_page(), PRICES[1:], [20, 220, 380, 500], bold=lambda *_: False, rules="level", top=116)
    page.draw_rect((20, 84, 500, 113), fill=(0, 0, 0))
    for x, heading in ((26, "Item"), (226, "Units"), (386, "Fee")):
        write(page, [heading], x=x, y=103, color=(1, 1, 1))
    assert ("Support, Fee", "$3,500") in values(read_drawn(scan_of(page)))


def set_from_html(rows):
    page = small_page()
    css = "table {border-collapse: collapse} td {border: 0.6pt solid; padding: 2pt; font-size: 9pt}"
    page.insert_htmlbox((30, 30, 490, 280), f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>", css=css)
    return read_drawn(page)


def test_shading_that_is_painted_word_by_word_parts_no_cell():
    rows = [
        f'<td style="background-color: #ddd">{label}</td><td>{fact}</td>'
        for label, fact in zip(CAPTIONS[1], FACTS[1], strict=True)
    ]
    assert values(set_from_html(rows)) == list(zip(CAPTIONS[1], FACTS[1], strict=True))


def test_boxes_with_small_captions_are_no_headings_and_one_may_fill_its_row():
    pairs = [("Customer", "Birch Ltd"), ("Start date", "1 March 2025"), ("Order", "4410")]
    pairs += [("Payment terms", "Net 30"), ("Governing law", "Ontario"), ("Billing", "Monthly"), ("Site", "Dover")]
    boxes = [f'<td><span style="font-size: 7pt">{label}</span><br>{fact}</td>' for label, fact in pairs]
    rows = ["".join(boxes[:3]), "".join(boxes[3:6]), boxes[6].replace("<td", '<td colspan="3"')]
    assert values(set_from_html(rows)) == pairs


def test_each_line_of_a_panel_of_details_is_a_statement():
    lines = ["Buyer: Birch Ltd", "Account no.: 4410", "Start date: 1 March 2025", "Governing law: Ontario"]
    panels = f"<td>{'<br>'.join(lines[:2])}</td><td>{'<br>'.join(lines[2:])}</td>"
    document = set_from_html(["<td><b>Account details</b></td><td><b>Order details</b></td>", panels])
    assert [document.text_of(one.spans) for one in outline(document).sections][2:] == lines
