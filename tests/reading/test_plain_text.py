import pytest

from lexdesk.core.errors import UnreadableError
from tests.support.pages import (
    LINES,
    TEXT,
    read_bytes,
)

SENTENCE = "The “Buyer” pays £500 to Müller & Söhne <GmbH> – it’s due in 30 days."


def read_text(text, encoding="utf-8"):
    return read_bytes(text.encode(encoding), "a.TXT")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_that_people_save(encoding):
    assert read_text(SENTENCE, encoding).text == SENTENCE


def test_a_lone_sign_in_utf_8_is_not_misread():
    text = "The standing charge is €3,150 per calendar month, and the limit is €40,000."
    assert read_text(text).text.split() == text.split()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_lines_are_kept(line_end):
    assert read_text(line_end.join(LINES)).text == TEXT


def test_any_script_is_kept():
    assert read_text("Договор 合同 Σύμβαση").text == "Договор 合同 Σύμβαση"


def test_long_paragraphs_wrap_and_stand_apart():
    paragraph = " ".join(LINES[:4])
    document = read_text(f"{paragraph}\n{paragraph}")
    gaps = [below.box.y0 - line.box.y1 for line, below in zip(document.lines, document.lines[1:], strict=False)]
    assert document.text.split() == paragraph.split() * 2
    assert [gap > 5 for gap in gaps].count(True) == 1


@pytest.mark.parametrize("separator", [" ", "\n", "\n\n"])
def test_nothing_is_lost_over_many_pages(separator):
    text = separator.join(f"clause {number} binds each party" for number in range(900))
    assert read_text(text).text.split() == text.split()


def test_a_word_longer_than_any_line_is_kept():
    assert "".join(read_text("x" * 20_000).text.split()) == "x" * 20_000


def test_a_form_feed_starts_a_page():
    assert [line.box.page for line in read_text("First page.\fSecond page.\f").lines] == [1, 2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b" \n\n", "empty"), (bytes(range(256)), "not plain text"), (b"a" * 15_000_001, "15 MB")],
    ids=["blank", "binary", "huge"],
)
def test_what_is_not_a_text_is_refused(content, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_bytes(content, "a.txt")


def test_no_break_spaces_and_emoji_spoil_no_word():
    words = TEXT.replace("-", " ").split()
    content = "\u00a0".join([*words, "\U0001f44d"]).encode()
    assert read_bytes(content, "a.txt").text.split() == words
