from lexdesk.gui.browser.scopes import folder_tree
from tests.support.libraries import analysis_of, fill, span_of
from tests.support.window import ACME, ASSIGNMENT, BETA, BROKEN, BY_NAME, COPY, DELTA, GAMMA, example_library


def test_the_sidebar_narrows_the_list(app):
    for title, names in {
        "Problems": [BROKEN, DELTA],
        "Needs review": [BETA, DELTA],
        "suppliers": [ACME, GAMMA],
        "software": [GAMMA],
        "All contracts": BY_NAME,
    }.items():
        app.click_sidebar(title)
        assert app.names() == names


def test_a_contract_leaves_needs_review_once_its_doubt_is_settled(app):
    app.press("Ctrl+2")
    app.click_cell(BETA, "anti_assignment")
    app.choose("Review", "Mark Absent")
    assert app.names() == [DELTA]


def test_folders_that_only_lead_somewhere_are_left_out():
    tree = folder_tree([("/", "a", "b", "room"), ("/", "a", "b", "room", "x", "y"), ("/", "home", "me", "mail")])
    assert [(branch.folder[-1], branch.count) for branch in tree] == [("mail", 1), ("room", 2)]
    assert [child.folder[-1] for child in tree[1].children] == ["y"]


def test_typing_finds_passages_that_open_in_the_reader(app):
    app.search("royalty")
    heading, passage = app.page.results.passages.results
    assert heading.contract.source.name == GAMMA
    assert [passage.hit.snippet[start:end] for start, end in passage.hit.snippet_matches] == ["royalties"]
    app.press("Down", "Return")
    assert app.workspace.shown is app.workspace.reader
    assert app.workspace.reader.contract.source.name == GAMMA
    app.press("Alt+Left")
    assert app.page.results.hasFocus()
    app.press("Esc")
    assert app.names() == BY_NAME


def test_a_search_can_be_shown_as_a_table_within_a_folder(app):
    app.search("law:ohio")
    app.press("Ctrl+Shift+T")
    assert app.page.grid.isVisible()
    assert sorted(app.names()) == [ACME, COPY]
    app.click_sidebar("suppliers")
    assert app.names() == [ACME]


def test_a_search_says_what_it_left_out_and_can_list_that(app):
    app.search("has:anti_assignment")
    assert "left out" in app.page.hint.label.text()
    app.click("List Them")
    app.qtbot.waitUntil(lambda: BETA in app.names())


def test_a_search_with_no_results_offers_the_way_back(app):
    app.search('zebra "')
    assert app.page.nothing.isVisible()
    app.click("Show All Contracts")
    assert app.names() == BY_NAME
    assert app.page.search.text() == ""


def test_more_results_are_fetched_as_the_list_scrolls(launch, tmp_path):
    fill(tmp_path / "many.lexdesk", {f"{n}.pdf": analysis_of([f"Escrow number {n}."]) for n in range(40)})
    app = launch(tmp_path / "many.lexdesk")
    app.search("escrow")
    results = app.page.results
    assert len(results.passages.results) < 80
    app.qtbot.waitUntil(lambda: results.scrollToBottom() or len(results.passages.results) == 80)
    assert len({result.contract.id for result in results.passages.results}) == 40


def test_a_search_is_saved_used_and_deleted(app):
    app.search("law:delaware")
    app.press("Ctrl+S")
    app.type("Delaware")
    app.press("Return")
    app.click_sidebar("All contracts")
    assert app.names() == BY_NAME
    app.click_sidebar("Delaware")
    assert app.names() == [GAMMA]
    app.press("Delete")
    assert app.library.saved_searches() == {}
    app.click("Undo")
    assert app.library.saved_searches() == {"Delaware": "law:delaware"}


def test_similar_clauses_are_listed_until_their_chip_is_removed(launch, tmp_path):
    library = example_library(tmp_path)
    fill(library, {"Omega.pdf": analysis_of(["No party may assign the Agreement without the other's consent."])})
    app = launch(library)
    acme = app.id_of(ACME)
    app.workspace.reader.similar_requested.emit(acme, [span_of(app.library.analysis(acme).document, ASSIGNMENT)])
    app.settle()
    found = [(contract.source.name, hit.snippet) for contract, hit in app.page.results.passages.results if hit]
    assert any(name == "Omega.pdf" and "assign the Agreement" in snippet for name, snippet in found)
    app.page.bar.chips[0].click()
    assert app.names() == [*BY_NAME, "Omega.pdf"]


def test_the_reader_steps_through_the_list_on_the_same_question(app):
    app.click_cell(ACME, "anti_assignment")
    app.press("Return", "Ctrl+]", "Ctrl+]")
    reader = app.workspace.reader
    assert (reader.contract.source.name, reader.field_id) == (COPY, "anti_assignment")  # past the failed file
    app.press("Alt+Left")
    assert app.page.grid.current_id == app.id_of(COPY)
    assert app.page.grid.hasFocus()


def test_a_review_covers_what_is_listed_and_shows_in_the_grid(app):
    app.click_sidebar("software")
    app.click_cell(GAMMA, "governing_law")
    app.press("Ctrl+R")
    assert app.workspace.review.contract.source.name == GAMMA
    app.press("C", "Alt+Left")
    assert app.page.preview.title.text() == "Governing law: Delaware · Confirmed"
