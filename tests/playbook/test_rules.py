from dataclasses import replace

import pytest

from lexdesk.core.fields import FIELDS
from lexdesk.playbook import Playbook, PlaybookError, Rule, Severity, building
from lexdesk.playbook.rules import starters

RULE = '[[rule]]\nname = "Ours"\n'


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (RULE + 'require = "has:exclusivety"', "“Ours”.*“exclusivety”.*has:exclusivity"),
        (RULE + 'require = "notise:<=60d"', "“Ours”.*“notise”.*notice"),
        (RULE + 'require = "anual_fees <= 5"', "“anual_fees”.*annual_fees"),
        (RULE + 'require = "has:insurance"\nwhen = "colour: red"', "“colour”"),
        (RULE + 'require = "law:atlantis"', "“atlantis”"),
        (RULE + 'require = "law:delaware OR ohio"', 'law:"Ohio"'),
        (RULE + 'require = "- has:exclusivity"', "“-”"),
        (RULE + 'require = "!has:exclusivity"', "“!”"),
        (RULE + 'require = "has:insurance || has:indemnity"', "AND, OR and NOT"),
        (RULE + 'require = "auto_renewal"', "has:auto_renewal"),
        (RULE + 'require = "notice:soon"', "notice:>=90d"),
        (RULE + 'require = "notice:"', "Add a value"),
        (RULE + 'require = "-law:delware"', "“delware”.*Delaware"),
        (RULE + 'require = "signature_status:executed"', "“executed”"),
        (RULE + 'require = "(has:insurance OR has:indemnity"', "not closed"),
        (RULE + 'require = "has:insurance OR"', "both sides"),
        (RULE + 'require = "Can they raise prices?"', "question"),
        (RULE + 'require = "has:insurance is:unsure"', "is:unsure"),
        (RULE + 'requires = "has:insurance"', "“requires”.*“require”"),
        (RULE + 'require = "has:insurance"\nseverity = "grave"', "“grave”"),
        (RULE + "require = 5", "“require”"),
        (RULE, "“Ours” has no “require”"),
        ('[[rule]]\nrequire = "has:insurance"', "Rule 1 has no “name”"),
        ((RULE + 'require = "x"\n') * 2, "Two rules.*“Ours”"),
        ('[[rules]]\nname = "Ours"', "“rules”.*“rule”"),
        ('[rule]\nname = "Ours"', "double brackets"),
        (RULE + 'require = "law:"new york""', "line 3.*'single'"),
        ("", "no rules"),
    ],
)
def test_a_fault_is_named(unchanged, tmp_path, text, named):
    (tmp_path / "rules.toml").write_text(text, "utf-8")
    with pytest.raises(PlaybookError, match=named):
        unchanged.playbooks.check(tmp_path / "rules.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_notepad_saves_it(unchanged, tmp_path, encoding):
    text = '[[rule]]\r\nname = "Under €50,000"\r\nrequire = "annual_fees:<€50,000"\r\nseverity = "High"\r\n'
    (tmp_path / "Ours.toml").write_bytes(text.encode(encoding))
    rule = Rule("Under €50,000", "annual_fees:<€50,000", severity=Severity.HIGH)
    assert unchanged.playbooks.get(tmp_path / "Ours.toml") == Playbook("Ours", (rule,))


def test_playbooks_are_kept_chosen_and_shared(library, tmp_path):
    playbooks, (buying, selling, *_) = library.playbooks, starters()
    assert playbooks.current() == buying
    edited = replace(selling, rules=(Rule('Say "no" \\ <b>', 'law:"new york"', "has:insurance", Severity.LOW, "Ask."),))
    playbooks.save(edited)
    playbooks.share(tmp_path / "shared.toml")
    assert playbooks.current() == playbooks.get(tmp_path / "shared.toml") == edited
    playbooks.delete("Selling")
    assert playbooks.current() == selling
    playbooks.save(replace(edited, name="Ours"))
    playbooks.save(replace(edited, name="Mine"), replacing="Ours")
    playbooks.choose("ndas")
    assert (playbooks.current().name, playbooks.all()[-1].name, len(playbooks.all())) == ("NDAs", "Mine", 5)
    with pytest.raises(PlaybookError, match="“Theirs”"):
        playbooks.get("Theirs")


@pytest.mark.parametrize("starter", starters(), ids=lambda one: one.name)
def test_a_starter_can_be_picked_and_means_the_same_afterwards(unchanged, starter):
    def picked(text):
        return building.as_search(*building.as_picks(text, FIELDS))

    rebuilt = [replace(rule, when=picked(rule.when), require=picked(rule.require)) for rule in starter.rules]
    before, after = (unchanged.playbooks.check(one) for one in (starter, Playbook("Rebuilt", tuple(rebuilt))))
    for contract_id in before.ranked:
        assert [one.reason for one in before.findings(contract_id)] == [
            one.reason for one in after.findings(contract_id)
        ]


def test_every_test_on_offer_makes_a_condition(unchanged):
    values = {"date": "1 Mar 2027", "duration": "60 days", "sum": "USD 1,500", "places": "New York"}
    for field in FIELDS:
        value = field.choices[0] if field.choices else values.get(field.value_type, "Acme & Co")
        picks = [building.Pick(field, test, value * test.takes_value) for test in building.tests_for(field)]
        text = building.as_search(picks, needs_all=False)
        assert building.as_picks(text, FIELDS) == (picks, False)
        assert unchanged.playbooks.check(Playbook("Test", (Rule("Rule", text),))).ranked
