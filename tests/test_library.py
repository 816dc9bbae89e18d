import inspect
import subprocess
import sys
import typing

import pymupdf
import pytest

import lexdesk.library
from lexdesk.core.analysis import ReadStatus
from lexdesk.core.errors import LexDeskError, LibraryError, LockedError, UnreadableError
from lexdesk.core.options import OcrDriver
from lexdesk.core.paths import data_folder
from lexdesk.core.settings import Settings, load_settings, save_settings
from lexdesk.library import Library, extract
from tests.support.contracts import NDA, contract_pdf
from tests.support.libraries import analysis_of, library_with
from tests.support.processes import ROOT, run


def test_extract_gives_an_outcome_for_every_path_and_stores_nothing(tmp_path):
    (tmp_path / "nda.pdf").write_bytes(contract_pdf(NDA))
    reports = []
    outcomes = {o.source.name: o for o in extract([tmp_path, tmp_path / "gone.pdf"], on_progress=reports.append)}
    assert outcomes["nda.pdf"].status is ReadStatus.OK
    assert "Confidential" in outcomes["nda.pdf"].analysis.document.text
    assert outcomes["gone.pdf"].status is ReadStatus.UNREADABLE
    assert (reports[-1].done, reports[-1].total) == (2, 2)
    assert not data_folder().exists()


def test_pages_are_drawn_only_from_the_bytes_that_were_analysed(tmp_path):

    original, moved, other = tmp_path / "a.pdf", tmp_path / "moved.pdf", tmp_path / "other.pdf"
    with pymupdf.open(stream=contract_pdf(NDA)) as pdf:
        pdf.save(original, user_pw="sesame", encryption=pymupdf.PDF_ENCRYPT_AES_256)
    other.write_bytes(contract_pdf(["Another contract."]))
    analysis = analysis_of(["Some text."])
    page = analysis.document.pages[0]
    with library_with(tmp_path, {"a.pdf": analysis}) as library:
        with pytest.raises(LockedError):
            library.page_renderer(1).render(page, 1)
        original.rename(moved)
        assert not library.original_is_present(1)
        with pytest.raises(UnreadableError, match="can't be opened"):
            library.page_renderer(1, "sesame").render(page, 1)
        original.write_bytes(other.read_bytes())
        with pytest.raises(UnreadableError, match="has changed"):
            library.page_renderer(1, "sesame").render(page, 1)
        with pytest.raises(LexDeskError, match="not the same file"):
            library.relink(1, other)

        library.enlist([moved])
        library.relink(1, moved)
        assert [contract.source.path for contract in library.contracts()] == [moved]
        image = library.page_renderer(1, "sesame").render(page, 0.5)
        assert (image.width, image.height, len(image.rgb)) == (306, 396, 306 * 396 * 3)


def test_saved_searches_outlast_the_session(tmp_path):
    with Library(tmp_path / "a.lexdesk") as library:
        library.save_search("renewals", "has:renewal_term")
        library.save_search("Ohio", "law:iowa")
        library.save_search("Ohio ", "law:ohio")
        library.save_search("gone", "x")
        library.delete_search("gone")
        with pytest.raises(LexDeskError, match="name"):
            library.save_search(" ", "x")
    with Library(library.path) as again:
        assert list(again.saved_searches().items()) == [("Ohio", "law:ohio"), ("renewals", "has:renewal_term")]


def test_the_default_library_is_the_one_that_the_window_uses(tmp_path):
    with Library() as library:
        assert library.path.parent == data_folder()
    chosen = Settings(OcrDriver.PYTESSERACT, tmp_path / "Zoë’s matter.lexdesk")
    save_settings(chosen)
    assert load_settings() == chosen
    with pytest.raises(LibraryError, match="not there"):
        Library()
    Library(chosen.library).close()
    with Library() as library:
        assert library.path == chosen.library


@pytest.mark.parametrize("damaged", [b"", b"\xff{", b"[]", b'{"ocr_driver": "other"}', b'{"library": 5}'])
def test_damaged_settings_give_the_defaults(damaged):
    save_settings(Settings(OcrDriver.PYTESSERACT))
    (data_folder() / "settings.json").write_bytes(damaged)
    assert load_settings() == Settings()


def test_the_api_loads_no_pdf_model_or_window_library():
    script = "import sys, lexdesk.library; print(*{'pymupdf', 'onnxruntime', 'PySide6'} & set(sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True).stdout.split() == []
    )


def test_a_script_with_no_main_guard_exports_a_highlighted_copy_and_runs_once(tmp_path):
    (tmp_path / "a.pdf").write_bytes(contract_pdf(["Some text."]))
    library_with(tmp_path, {"a.pdf": analysis_of(["Some text."])}).close()
    script = "from lexdesk.library import Library\nprint('ran')\nLibrary('test.lexdesk').export('copy.pdf', ids=[1])"
    (tmp_path / "script.py").write_text(script)
    done = run(sys.executable, "script.py", cwd=tmp_path)
    assert (done.returncode, done.stdout.split()) == (0, ["ran"])
    assert pymupdf.open(tmp_path / "copy.pdf").page_count == 1


def public_names(owner):
    return [name for name in dir(owner) if not name.startswith("_")]


def test_every_call_is_documented(tmp_path):
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    with Library(tmp_path / "test.lexdesk") as library:
        groups = {name: part for name, part in vars(library).items() if type(part).__name__ in lexdesk.library.__all__}
    missing = [name for name in public_names(Library) if f"`{name}`" not in page]
    for group, part in groups.items():
        row = "".join(line for line in page.splitlines() if f"`{group}." in line)
        missing += [f"{group}.{name}" for name in public_names(type(part)) if f".{name}`" not in row]
    assert "renewals" in groups
    assert missing == []


def types_within(hint, seen):
    """Ours that are in a type hint, or in what those hold, take or give."""
    for part in hint if isinstance(hint, list) else typing.get_args(hint):
        types_within(part, seen)
    if inspect.isclass(hint) and hint.__module__.startswith("lexdesk") and hint not in seen:
        seen.add(hint)
        public = [getattr(one, "fget", one) for name, one in inspect.getmembers(hint) if not name.startswith("_")]
        for owner in (hint, *filter(inspect.isfunction, public)):
            types_within([one for name, one in typing.get_type_hints(owner).items() if name[0] != "_"], seen)
    return seen


def test_every_type_of_the_api_can_be_imported_from_it(tmp_path):
    with Library(tmp_path / "test.lexdesk") as library:
        parts = [type(part) for name, part in vars(library).items() if not name.startswith("_")]
    used = types_within([Library, *parts, *typing.get_type_hints(extract).values()], set())
    offered = [getattr(lexdesk.library, name) for name in lexdesk.library.__all__]
    assert lexdesk.library.DecisionKind in used
    assert [one for one in used if one not in offered] == []
