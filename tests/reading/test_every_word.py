"""Every word of a file comes back whole and in order, or the contract is partly read and says where."""

import random
from html import escape
from itertools import count
from pathlib import Path

import pymupdf
import pytest

from lexdesk.core.analysis import ReadStatus
from lexdesk.core.answer import Status
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import Source
from lexdesk.pipeline import analyse_content
from tests.support.pages import LINES, clean_page, read_bytes
from tests.support.word import add_part, paragraph, read_word, run, saved, word_file

VOCABULARY = [
    *" ".join(LINES).split(),
    *("$12,500,000.00", "03/01/2025", "and/or", "twenty-four", "Massachusetts", "R&D", "<b>", "Müller", "§4.2(a)"),
    *("notices@legal.example.com", "terms—including", "“Supplier’s”", "1½%", "INDEMNIFICATION", "Договор", "why?not"),
    "https://example.com/legal/terms-and-conditions/2025/master-subscription-agreement/schedule_4?version=12",
]


class Drafter:
    """Draws text and its formatting from a seed, and keeps the words in order."""

    def __init__(self, seed):
        self.random, self.words, self._numbers = random.Random(seed), [], count()
        self.sizes = self.random.sample([12, 16, 18, 20, 21, 22, 24, 28, 40], self.random.choice([1, 1, 3]))
        self.spacing = self.random.choice([0, 0, 60, 120, 200, 480])

    def sentence(self, longest):
        words = [f"W{next(self._numbers)}", *self.random.choices(VOCABULARY, k=self.random.randint(0, longest))]
        self.words += words
        return " ".join(words) + " "

    def paragraph(self, longest=60):
        choice = self.random.choice
        runs = ""
        for _ in range(self.random.randint(1, 3)):
            look = f'<w:rFonts w:ascii="{choice(["Arial", "Courier New", "Garamond"])}"/>'
            look += f'<w:sz w:val="{choice(self.sizes)}"/>' + choice(
                ["", "", "<w:b/>", "<w:i/>", '<w:u w:val="single"/>']
            )
            runs += run(escape(self.sentence(longest)), look) + choice(
                [""] * 6 + ["<w:r><w:tab/></w:r>", "<w:r><w:br/></w:r>"]
            )
        indent = choice(["", "", 'w:left="720" w:hanging="720"', 'w:left="2880" w:firstLine="720"', 'w:left="9000"'])
        alignment = choice(["left", "both", "both", "center", "right"])
        spacing = f'<w:spacing w:before="{choice([0, self.spacing])}" w:after="{self.spacing}"/>'
        return paragraph(runs, f'{spacing}<w:ind {indent}/><w:jc w:val="{alignment}"/>')

    def table(self, depth=0):
        widths = [self.random.choice([300, 1000, 4000]) for _ in range(self.random.choice([1, 2, 2, 3, 5, 8, 15]))]
        rows = ""
        for _ in range(self.random.randint(1, 4)):
            cells = (f'<w:tc><w:tcPr><w:tcW w:w="{width}"/></w:tcPr>{self.cell(depth)}</w:tc>' for width in widths)
            rows += f"<w:tr>{''.join(cells)}</w:tr>"
        return f"<w:tbl>{rows}</w:tbl>"

    def cell(self, depth):
        luck = self.random.random()
        if luck < 0.01 and not depth:
            return self.table(depth + 1)
        return "<w:p/>" if luck < 0.1 else self.paragraph(400 if luck > 0.98 else 2)

    def body(self):
        share = self.random.choice([0, 0, 0.15])
        blocks = range(self.random.choice([3, 20, 45]))
        return "".join(self.table() if self.random.random() < share else self.paragraph() for _ in blocks)


@pytest.mark.parametrize("seed", range(25))
def test_any_word_file_is_read_whole_and_in_order(seed):
    drafter = Drafter(seed)
    document = read_word(word_file(drafter.body()))
    assert document.text.split() == drafter.words
    assert not document.is_partly_read


@pytest.mark.parametrize("seed", range(15))
def test_any_text_file_is_read_whole_and_in_order(seed):
    drafter = Drafter(seed)
    choice = drafter.random.choice
    longest, gap = choice([3, 8, 40, 300]), choice(["\n", "\r\n", "\n\n"])
    lines = (
        choice(["", "", "\t", " " * 30]) + drafter.sentence(longest)
        for _ in range(choice([300, 3000, 5000]) // longest)
    )
    document = read_bytes("".join(line + choice([gap] * 40 + ["\f"]) for line in lines).encode(), "a.txt")
    assert document.text.split() == drafter.words
    assert not document.is_partly_read


def test_text_that_typesetting_loses_is_noticed(monkeypatch):
    place = pymupdf.Story.place
    monkeypatch.setattr(pymupdf.Story, "place", lambda *given: (0, place(*given)[1]))
    document = read_bytes("\n".join(LINES * 9).encode(), "a.txt")
    assert [caution.pages for caution in document.cautions] == [(1,)]
    assert document.is_partly_read


def old_picture(size="width:400pt;height:500pt"):
    return f'<w:pict><v:shape style="{size}"><v:imagedata r:id="image"/></v:shape></w:pict>'


def drawing(inner, uri="picture"):
    data = f'<a:graphic><a:graphicData uri="drawingml/{uri}">{inner}</a:graphicData></a:graphic>'
    return f'<w:drawing><wp:inline><wp:extent cx="2600000" cy="300000"/>{data}</wp:inline></w:drawing>'


@pytest.mark.parametrize("holder", [old_picture("width:3in;height:.35in"), drawing('<a:blip r:embed="image"/>')])
def test_a_picture_of_two_lines_is_read_in_its_place(holder):
    document = word_file(paragraph(run("Before")) + paragraph(f"<w:r>{holder}</w:r>") + paragraph(run("After")))
    snippet = clean_page().get_pixmap(dpi=200, clip=(66, 87, 350, 119))
    add_part(document.part, "/word/a.png", snippet.tobytes(), "image", "image/png")
    document = read_word(document)
    assert document.text.splitlines() == ["Before", *LINES[:2], "After"]
    assert not document.is_partly_read


@pytest.mark.parametrize(
    ("holder", "what"),
    [
        (old_picture(), "A picture"),
        (drawing('<a:blip r:link="elsewhere"/>'), "A linked picture"),
        ('<w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object>', "An embedded object"),
        (drawing("", "diagram"), "A diagram"),
        (drawing("<a:t>Fees rise yearly.</a:t>", "lockedCanvas"), "Some of the text"),
    ],
)
def test_what_cannot_be_read_is_named_with_its_page(holder, what):
    document = word_file(paragraph(run(" ".join(LINES))) + paragraph(f"<w:r>{holder}</w:r>", "<w:pageBreakBefore/>"))
    add_part(document.part, "/word/a.emf", b"\1\0\0\0" + bytes(36) + b" EMF" + bytes(64), "image", "image/x-emf")
    outcome = analyse_content(Source(Path("a.docx")), saved(document), ReadOptions())
    assert (outcome.status, outcome.message) == (ReadStatus.PARTIAL, "Part of page 2 could not be read.")
    assert outcome.analysis.cautions[0].message.startswith(what)
    assert outcome.analysis.answers["source_code_escrow"].status is Status.UNKNOWN
