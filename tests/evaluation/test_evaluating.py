import csv
import json
import subprocess
import sys

import pytest

from lexdesk.core.errors import LexDeskError
from lexdesk.evaluation import evaluate
from lexdesk.evaluation.counting import Measure
from lexdesk.evaluation.cuad import TRAINED_ON, load_release
from lexdesk.evaluation.references import Expected
from tests.support.contracts import NDA, contract_pdf
from tests.support.libraries import analysis_of, found, library_with

LAW = "This Agreement shall be governed by the laws of the State of California."


def write_release(folder, title, rows):
    with (folder / "master_clauses.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([["Filename", title, f"{title}-Answer"], *rows])
    (folder / "full_contract_pdf").mkdir()


@pytest.fixture
def release(tmp_path):
    seen = TRAINED_ON.read_text(encoding="utf-8").splitlines()[0]
    write_release(tmp_path, "Governing Law", [[n, repr([LAW]), "California"] for n in ("A&B.PDF", seen, "gone.pdf")])
    for name in ("A_B.pdf", seen):
        (tmp_path / "full_contract_pdf" / name).write_bytes(contract_pdf(NDA))
    return tmp_path


def test_the_command_scores_only_unseen_contracts(release):
    def run(*options):
        command = [sys.executable, "-m", "lexdesk", "evaluate", *options, str(release)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout

    scored = json.loads(run("--json"))
    assert (scored["contracts"], scored["left_out"]) == (1, {"trained on": 1, "no PDF": 1})
    assert scored["fields"]["governing_law"]["measures"]["answer"]["f1"] == {"value": 1, "low": 1, "high": 1}
    table = run()
    assert "Left out (trained on): 1 contract." in table
    assert "The models were shown 1 of the 1 passages" in table


@pytest.mark.parametrize(
    ("title", "answer", "values", "is_excluded"),
    [
        ("Agreement Date", "7/4/99", ("1999-07-04",), False),
        ("Agreement Date", "[]/[]/2020", (), False),
        ("Expiration Date", "Perpetual", ("perpetual",), False),
        ("Expiration Date", "", (), True),
        ("Renewal Term", "successive 1 year; 6 months", ("P1Y", "P6M"), False),
        ("Renewal Term", "[* * *] years", (), True),
        (
            "Parties",
            'Alder Inc. ("A"); Birch LLC; Alder and Birch ("Sellers"); each a party',
            ("Alder Inc.", "Birch LLC"),
            False,
        ),
    ],
)
def test_labels_are_read_as_cuad_types_them(tmp_path, title, answer, values, is_excluded):
    write_release(tmp_path, title, [["a.pdf", repr(["one <omitted> two"]), answer]])
    (tmp_path / "a.pdf").touch()
    [reference] = load_release(tmp_path).unseen[0].references.values()
    assert reference == Expected(True, values, ("one", "two"), reference.excluded)
    assert bool(reference.excluded) == is_excluded


def test_a_library_is_scored_against_what_its_user_verified(tmp_path):
    contracts = {f"{n}.pdf": analysis_of([f"Copy {n}.", LAW], governing_law=found(LAW, "California")) for n in "abc"}
    with library_with(tmp_path, contracts) as library:
        with pytest.raises(LexDeskError, match="has been verified yet"):
            evaluate(library.path)
        library.confirm([1], "governing_law")
        library.correct(2, "governing_law", ["Nevada"])
        scored = evaluate(library.path)
    assert (scored.contracts, list(scored.fields)) == (2, ["governing_law"])
    assert scored.fields["governing_law"].measures[Measure.ANSWER].precision.value == 0.5


def test_other_folders_are_refused_with_the_reason(tmp_path):
    with pytest.raises(LexDeskError, match=r"no master_clauses\.csv"):
        evaluate(tmp_path)
    with pytest.raises(LexDeskError, match="no folder or library"):
        evaluate(tmp_path / "missing")
    (tmp_path / "master_clauses.csv").write_text("name,price\n")
    with pytest.raises(LexDeskError, match="not laid out as CUAD"):
        evaluate(tmp_path)
