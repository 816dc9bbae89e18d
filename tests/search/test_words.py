from dataclasses import replace

import pytest

from lexdesk.core.outline import Outline, Section, SectionKind
from tests.support.libraries import analysis_of, library_with


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("terminates", {"licence"}),
        ("license", {"licence"}),
        ("exclusively delaware", {"supply"}),
        ("escrow AND delaware", set()),
        ("escrow OR delaware", {"supply", "licence"}),
        ("acme NOT insurance", {"supply"}),
        ("acme -insurance", {"supply"}),
        ("NOT acme", {"licence"}),
        ("acme (insurance OR escrow)", {"services"}),
        ("escrow OR acme insurance", {"licence", "services"}),
        ("-(escrow OR insurance)", {"supply"}),
        ('"change of control"', {"licence"}),
        ("“change of control”", {"licence"}),
        ('"change of contr', {"licence"}),
        ("indemn*", {"licence"}),
        ("terminati*", {"licence"}),
        ("licenc*", {"licence"}),
        ('"escrow age*"', {"licence"}),
        ("assign NEAR consent", {"supply", "services"}),
        ("assign NEAR/6 consent", {"supply"}),
        ("consent w/6 assign", {"supply"}),
        ("NEAR(assign consent, 6)", {"supply"}),
        ('(deposit OR purchase) NEAR/1 "source code"', {"licence"}),
        ("non-compete", {"licence"}),
        ("noncompete", {"licence"}),
        ("non-exclusive", {"licence"}),
        ("sublicense", {"licence"}),
        ("party's", {"supply"}),
        ("§ 8.2", {"supply"}),
        ("8.2(a)", {"supply"}),
        ("8.2(b)", set()),
        ("$1,000,000", {"supply"}),
        ("societe", {"supply"}),
        ("rent", {"half read"}),
    ],
)
def test_finds(names, query, expected):
    assert set(names(query)) == expected


def test_an_empty_query_lists_every_file(library):
    result = library.search("  ")
    assert (result.contract_ids, result.hint) == ([1, 2, 3, 4, 5], "")


def test_words_side_by_side_rank_first(names):
    assert names("change of control") == ["licence", "services"]


def test_limit(library):
    assert len(library.search("law", limit=2).contract_ids) == 2


def test_a_half_typed_word_is_completed_until_a_space_ends_it(library, names):
    assert names("escr") == ["licence"]
    assert "begin with “escr”" in library.search("escr").hint
    assert library.hits("escr", 2)
    assert names("escr ") == []


def test_a_whole_word_is_not_completed(names):
    assert names("term") == ["supply"]


def test_unread_files_are_not_said_to_lack_a_word(library, names):
    assert "2 unread or uncertain" in library.search("-escrow").hint
    assert names("-escrow is:unsure") == ["half read", "broken"]
    assert names("-rent is:unsure") == ["broken"]


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ('"', "Type a word"),
        ("§", "Type a word"),
        ("a*", "at least 3 letters"),
        ("escrow OR", "both sides"),
        ("escrow or deposit", "capitals"),
        ("law:ohio NEAR escrow", "NEAR joins"),
        ("(" * 30 + "a", "brackets"),
        ("word " * 500, "2,000 characters"),
        ("escrow delaware", "search by meaning"),
        ("expire:2027", "Did you mean expires:"),
    ],
)
def test_hints(library, query, hint):
    assert hint in library.search(query).hint


def test_a_hit_marks_the_words_in_the_snippet_and_in_the_document(library):
    [hit] = library.hits("terminate", 2)
    assert [hit.snippet[start:end] for start, end in hit.snippet_matches] == ["terminating"]
    assert library.analysis(2).document.text_of(hit.matches) == "terminating"
    assert (hit.page, hit.citation) == (1, "§ 3, p. 1")


def test_near_marks_only_the_words_that_are_near(library):
    [hit] = library.hits("licensor NEAR/1 deposit", 2)
    assert library.analysis(2).document.text_of(hit.matches) == "Licensor deposit"


def test_a_long_passage_is_cut_around_the_match(tmp_path):
    paragraph = f"{'The goods are described in the order. ' * 12}Title passes at the quayside. {'So it is. ' * 9}Done."
    with library_with(tmp_path, {"long.pdf": analysis_of([paragraph])}) as library:
        [hit] = library.hits("quayside", 1)
    assert hit.snippet.startswith("…")
    assert len(hit.snippet) < 300
    assert [hit.snippet[start:end] for start, end in hit.snippet_matches] == ["quayside"]


def test_a_phrase_runs_across_page_furniture(tmp_path):
    analysis = analysis_of(["The Buyer may end this lease upon a change of", "Page 1 Strictly private", "control."])
    before, footer, after = (line.span for line in analysis.document.lines)
    sections = (Section(SectionKind.PARAGRAPH, 1, (before, after)), Section(SectionKind.FOOTER, 1, (footer,)))
    with library_with(tmp_path, {"split.pdf": replace(analysis, outline=Outline(sections))}) as library:
        assert library.search('"change of control"').contract_ids == [1]
        assert library.search('"strictly private"').contract_ids == [1]
        [hit] = library.hits('"change of control"', 1)
    assert [analysis.document.text[start:end] for start, end in hit.matches] == ["change of", "control"]


def test_duplicates_are_both_found_and_a_removed_contract_is_gone(tmp_path):
    analysis = analysis_of(["The zeppelin shall be moored at dusk."])
    with library_with(
        tmp_path, {"one.pdf": analysis, "copy.pdf": analysis, "other.pdf": analysis_of(["Rent."])}
    ) as library:
        assert library.search("zeppelin").contract_ids == [1, 2]
        library.remove([1, 2])
        assert library.search("zeppelin").contract_ids == []
        assert library.search("Where is the zeppelin moored?").contract_ids == []
    assert b"zeppelin" not in library.path.read_bytes()
