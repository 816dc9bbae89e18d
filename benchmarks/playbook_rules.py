"""Scores six playbook rules on a labelled folder:  python -m benchmarks.playbook_rules FOLDER

The folder's expected.json gives each file's true answers. What a rule should say follows from those by the few lines
here, and not by the product's search. A rule is left out for a file whose labels lack one of its fields.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import pycountry

from lexdesk.library import Library, Playbook, Result, Rule

Labels = dict[str, Any]
_AMERICAN = {"United States", *(state.name for state in pycountry.subdivisions.get(country_code="US"))}
_DAYS = {"D": 1, "W": 7, "M": 30, "Y": 365}


class Trial(NamedTuple):
    rule: Rule
    applies: Callable[[Labels], object]
    is_met: Callable[[Labels], object]

    def truth(self, labels: Labels) -> Result | None:
        try:
            if not self.applies(labels):
                return Result.NOT_APPLICABLE
            return Result.PASS if self.is_met(labels) else Result.FAIL
        except KeyError:
            return None


def _all(values: list[str], test: Callable[[str], bool]) -> bool:
    return bool(values) and all(map(test, values))


def _days(length: str) -> float:
    return float("inf") if length == "perpetual" else int(length[1:-1]) * _DAYS[length[-1]]


TRIALS = (
    Trial(
        Rule("60 days' notice stops a renewal", "notice:<=60d", when="has:auto_renewal"),
        lambda said: said["auto_renewal"],
        lambda said: _all(said["notice_period_to_terminate_renewal"], lambda one: _days(one) <= 60),
    ),
    Trial(Rule("No exclusivity", "-has:exclusivity"), bool, lambda said: not said["exclusivity"]),
    Trial(
        Rule("30 days to pay", "payment_terms:>=30d", when="has:payment_terms"),
        lambda said: said["payment_terms"],
        lambda said: _all(said["payment_terms"], lambda one: _days(one) >= 30),
    ),
    Trial(
        Rule("American law", 'law:"united states"'),
        bool,
        lambda said: _all(said["governing_law"], _AMERICAN.__contains__),
    ),
    Trial(
        Rule("Fees of 50,000 a year at most", "annual_fees:<=50000", when="has:annual_fees"),
        lambda said: said["annual_fees"],
        lambda said: _all(said["annual_fees"], lambda one: float(one.split()[-1]) <= 50_000),
    ),
    Trial(
        Rule("A cap on liability", "has:liability_cap_amount OR has:liability_cap_months"),
        bool,
        lambda said: said["liability_cap_amount"] or said["liability_cap_months"],
    ),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--errors", action="store_true", help="list them, after which the folder is no longer blind")
    arguments = parser.parse_args()
    expected = json.loads((arguments.folder / "expected.json").read_text("utf-8"))
    tallies: dict[str, Counter[str]] = {name: Counter() for name in (*(one.rule.name for one in TRIALS), "all")}
    with TemporaryDirectory() as scratch, Library(Path(scratch) / "trial.lexdesk") as library:
        contracts = library.add([arguments.folder / name for name in expected])
        first_ids = {contract.source.path.name: contract.id for contract in reversed(contracts)}
        triage = library.playbooks.check(Playbook("Trial", tuple(one.rule for one in TRIALS)))
        for name, labels in expected.items():
            for trial, finding in zip(TRIALS, triage.findings(first_ids[Path(name).name]), strict=True):
                if (truth := trial.truth(labels)) is None:
                    continue
                is_right, is_breach = finding.result is truth, truth is Result.FAIL
                for tally in (tallies[trial.rule.name], tallies["all"]):
                    tally.update(results=1, right=is_right, unsure=finding.result is Result.UNSURE)
                    tally.update(breaches=is_breach, shown=is_breach and finding.is_open)
                if arguments.errors and not is_right:
                    print(f"{name}: {trial.rule.name}: {finding.result}, not {truth}. {finding.reason}")
    print(f"{'rule':34}{'results':>8}{'right':>7}{'unsure':>8}{'breaches':>10}{'shown':>7}")
    for name, tally in tallies.items():
        right, unsure = (tally[key] / (tally["results"] or 1) for key in ("right", "unsure"))
        shown = tally["shown"] / (tally["breaches"] or 1)
        print(f"{name:34}{tally['results']:8}{right:7.3f}{unsure:8.3f}{tally['breaches']:10}{shown:7.3f}")


if __name__ == "__main__":
    main()
