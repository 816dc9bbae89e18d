import json

import docx
import pymupdf
import pytest

from lexdesk.cli.arguments import parse
from lexdesk.cli.running import run_command
from lexdesk.core.errors import ExportError
from lexdesk.playbook import Playbook, Rule
from tests.support.deals import EXCLUSIVE


def pages(path):
    if path.suffix == ".docx":
        return [" ".join(" ".join(one.text for one in docx.Document(path).paragraphs).split())]
    with pymupdf.open(path) as document:
        return [" ".join(page.get_text(flags=0).split()) for page in document]


def test_the_brief(unchanged):
    good, bad, doubtful = ({line.label: line for line in unchanged.playbooks.brief(one)} for one in (1, 2, 3))
    assert good["Parties"].text == "Acme Tools, Inc. (us); Birch Cloud Ltd"
    assert good["A year"].text == "USD 24,000 (USD 2,000 × 12)"
    assert (good["Without cause"].text, bad["Without cause"].text) == ("Us and them", "Them (Cedar GmbH)")
    assert (good["Outside it"].text, bad["Cap"].text) == ("Fraud is not capped.", "Unlimited: no cap found")
    assert (doubtful["Law"].text, doubtful["A year"].needs_a_look) == ("Ohio (to be checked)", True)
    assert doubtful["A year"].text == "Not known: the clause gives no value"
    assert not any(line.is_absent for line in unchanged.playbooks.brief(5))
    assert unchanged.playbooks.brief(6) == []


@pytest.mark.parametrize("suffix", [".docx", ".pdf"])
def test_the_report_accounts_for_every_contract_and_keeps_notes_back(library, tmp_path, suffix):
    rules = (Rule("No <b>exclusivity", "-has:exclusivity", advice="Strike it."),)
    library.playbooks.save(Playbook("Ours", rules))
    library.playbooks.accept(3, rules[0], "Dana agreed")
    library.playbooks.export_report(out := tmp_path / f"report{suffix}")
    text = " ".join(pages(out))
    assert all(contract.source.name in text for contract in library.contracts())
    assert all(words in text for words in ("No <b>exclusivity", EXCLUSIVE, "Strike it.", "Accepted", "not read, so"))
    assert "Cedar GmbH: fails 1 rule bad.pdf" in text
    assert "Dana" not in text
    library.playbooks.export_brief(out, 3, notes=True)
    assert "Dana agreed" in pages(out)[0]


def test_a_brief_stays_on_one_page(unchanged, tmp_path):
    rules = tuple(Rule(f"Rule {n}", "-has:exclusivity", advice="Strike it. " * 30) for n in range(40))
    triage = unchanged.playbooks.check(Playbook("Long", rules))
    unchanged.playbooks.export_brief(tmp_path / "brief.pdf", 2, triage)
    [page] = pages(tmp_path / "brief.pdf")
    assert all(f"Rule {n}" in page for n in range(40))
    with pytest.raises(ExportError, match="must end"):
        unchanged.playbooks.export_brief(tmp_path / "brief.txt", 2)


def test_the_command(unchanged, tmp_path, capsys):
    (tmp_path / "rules.toml").write_text('[[rule]]\nname = "Free"\nrequire = "-has:exclusivity"')
    command = ["check", "--library", str(unchanged.path), "--playbook", str(tmp_path / "rules.toml")]
    assert run_command(parse([*command, "--json"])) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["result"] for line in lines] == ["fail", "fail", "unsure", "unsure", "pass", "pass"]
    [finding] = lines[0]["findings"]
    assert (finding["rule"], finding["result"], finding["clause"]["text"]) == ("Free", "fail", EXCLUSIVE)
    assert run_command(parse([*command, "--query", "-law:ontario"])) == 0
    assert EXCLUSIVE in capsys.readouterr().out
    assert run_command(parse([*command[:-1], "Nothing"])) == 2


def test_the_brief_of_an_amended_agreement_says_so(library):
    library.families.link(4, 1)
    assert library.playbooks.brief(1)[1].text.startswith("nda.pdf")
    assert "Amended by" not in [line.label for line in library.playbooks.brief(4)]


def test_a_long_purpose_is_cut_inside_its_quotation_marks(library):
    library.correct(1, "purpose", ["Birch hosts the payroll, " * 12])
    assert next(line.text for line in library.playbooks.brief(1) if line.label == "Purpose").endswith("…”")
