import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdesk.sections.numbering import ROMAN, Count, opening_number

SEEDED = settings(derandomize=True, deadline=None, max_examples=300)
PIECES = ["Article ", "SECTION ", "§", "Sec. ", "(", ")", ".", ",", ":", " ", "1", "07", "٣", "²", "i", "İ", "ſ", "X"]


@pytest.mark.parametrize(
    ("line", "printed", "counts"),
    [
        ("8. Fees", "8", [("1.", (8,))]),
        ("8.2 Fees", "8.2", [("1.1", (8, 2))]),
        ("8.02.1. Fees", "8.02.1", [("1.1.1", (8, 2, 1))]),
        ("6. 2. 1. Fees", "6. 2. 1", [("1.1.1", (6, 2, 1))]),
        ("6. 30 days after", "6", [("1.", (6,))]),
        ("6. 2.5 percent of", "6", [("1.", (6,))]),
        ("3.0 Fees", "3.0", [("1.", (3,))]),
        ("7.8Supplier warrants", "7.8", [("1.1", (7, 8))]),
        ("4.B. Fees", "4.B", [("1.1", (4, 2))]),
        ("ARTICLE XIV", "ARTICLE XIV", [("article", (14,))]),
        ("Article Twelve: Fees", "Article Twelve", [("article", (12,))]),
        ("Section 2.1. Fees", "Section 2.1", [("1.1", (2, 1))]),
        ("§ 5 Fees", "§ 5", [("section", (5,))]),
        ("(b) the fees", "(b)", [("(a)", (2,))]),
        ("(aa) the fees", "(aa)", [("(a)", (27,))]),
        ("(i) the fees", "(i)", [("(a)", (9,)), ("(i)", (1,))]),
        ("iv) the fees", "iv)", [("i)", (4,))]),
        ("Cc. Fees", "C", [("A.", (3,))]),
        ("12, INDEMNITY", "12", [("1.", (12,))]),
    ],
)
def test_reads_an_opening_number(line, printed, counts):
    number = opening_number(line)
    assert (number.printed, list(number.counts)) == (printed, counts)


@pytest.mark.parametrize(
    "line",
    ["2021 was the year", "1,000 units", "12, and the", "(the Buyer)", "(a), (b) and (c)", "Section 4(b)", "No."],
)
def test_other_openings_are_no_number(line):
    assert opening_number(line) is None


@pytest.mark.parametrize(
    ("earlier", "later", "step"),
    [((1, 2), (1, 3), 1), ((1, 2), (1, 5), 3), ((1, 9), (2, 1), 1), ((1, 2), (1, 1), None)],
)
def test_steps_between_dotted_numbers(earlier, later, step):
    assert Count("1.1", later).step_from(Count("1.1", earlier)) == step


@SEEDED
@given(st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES), max_size=8).map("".join)))
def test_any_line_gives_a_sound_number_or_none(line):
    if number := opening_number(line):
        assert 0 < number.end <= len(line)
        assert line.startswith(number.printed)
        assert number.counts
        assert all(count.path for count in number.counts)


@SEEDED
@given(st.lists(st.integers(1, 999), min_size=2, max_size=6), st.sampled_from(["{} ", "{}. ", "Section {} "]))
def test_a_dotted_number_reads_back(path, template):
    assert opening_number(template.format(".".join(map(str, path))) + "Fees").counts[0].path == tuple(path)


@pytest.mark.parametrize("template", ["({})", "{}.", "{})"])
def test_every_numeral_follows_the_one_before(template):
    counts = [opening_number(template.format(numeral) + " goods").counts[-1] for numeral in ROMAN]
    assert [count.path[0] for count in counts] == list(range(1, len(ROMAN) + 1))


@pytest.mark.parametrize("start", ["", "Article ", "(", "A."])
@pytest.mark.parametrize("piece", ["1.", "1", "i", "(", " ", "1 ."])
def test_an_endless_line_is_read_no_further_than_a_number_goes(start, piece):
    number = opening_number(start + piece * 200_000)
    assert number is None or number.end < 40
