"""Scores 40 invented order forms and signature pages, half of them scanned:  python -m benchmarks.forms_trial

Each is drawn from a seed in its own layout and wording. The score counts, without showing them, the values read with
the right label, the options and signatures read rightly, and the fields answered rightly.
Those are the development set. `--blind` scores the 40 in benchmarks/blind/forms, whose errors cannot be listed.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.blind_forms import blind_forms
from benchmarks.invented_forms.form import Form
from benchmarks.invented_forms.order_forms import order_form
from benchmarks.invented_forms.signature_pages import signature_page
from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Status
from lexdesk.core.options import ReadOptions
from lexdesk.core.source import Source
from lexdesk.pipeline import analyse_content
from training.simulate_scans import SCANNERS, simulate_scan

ORDER_FORMS, SIGNATURE_PAGES = 24, 16
KINDS_OF_SCAN = ("office", "grey", "skewed", "faint")
TOTAL = "total"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=0)
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--errors", type=Path, metavar="FOLDER", help="list them, and keep the files: no longer blind")
    either.add_argument("--blind", action="store_true", help="score the held-out forms")
    arguments = parser.parse_args()
    drawn = (_drawn(number, arguments.seed) for number in range(ORDER_FORMS + SIGNATURE_PAGES))
    right: Counter[tuple[str, bool]] = Counter()
    asked: Counter[tuple[str, bool]] = Counter()
    for number, form in enumerate(blind_forms() if arguments.blind else drawn):
        is_scan = number % 2 == 1
        content = simulate_scan(form.pdf, SCANNERS[KINDS_OF_SCAN[number // 2 % 4]], number) if is_scan else form.pdf
        analysis = analyse_content(Source(Path(f"{number}.pdf")), content, ReadOptions()).analysis
        assert analysis
        for measure, wanted, is_right in checks(form, analysis):
            for row in (measure, TOTAL):
                asked[row, is_scan] += 1
                right[row, is_scan] += is_right
            if arguments.errors and not is_right:
                print(number, measure, wanted)
                (arguments.errors / f"{number}.pdf").write_bytes(content)
    print("| values | digital | scanned | all |\n|---|---|---|---|")
    for measure in sorted({measure for measure, _ in asked}):
        pairs = [(right[measure, is_scan], asked[measure, is_scan]) for is_scan in (False, True)]
        share = sum(good for good, _ in pairs) / sum(total for _, total in pairs)
        print(f"| {measure} | {' | '.join(f'{good} of {total}' for good, total in pairs)} | {share:.3f} |")


def _drawn(number: int, seed: int) -> Form:
    choices = random.Random(f"{seed} {number}")
    return order_form(choices, number) if number < ORDER_FORMS else signature_page(choices, number - ORDER_FORMS)


def checks(form: Form, analysis: Analysis) -> Iterator[tuple[str, object, bool]]:
    document, outline = analysis.document, analysis.outline
    live = [_bare(f"{one.label} {document.text_of(one.spans)}") for one in outline.sections if not one.kind.is_aside]
    for label, value in form.cells:
        yield "cells, whole and with their labels", (label, value), _bare(f"{label} {value}") in live
    for option, is_ticked in form.options:
        yield "options kept or set aside", option, any(_bare(option) in text for text in live) == is_ticked
    for signer in form.signers:
        block = next((one for one in outline.signatures if _bare(signer.party) in _bare(one.party)), None)
        measure = "signatures: signed or not, signer, date"
        yield measure, (signer.party, signer.is_signed), block is not None and block.is_signed == signer.is_signed
        yield measure, signer.name, block is not None and _bare(block.signer) == _bare(signer.name)
        yield measure, signer.day, block is not None and block.date == signer.day
    for field_id, values in form.fields.items():
        answer = analysis.answers[field_id]
        given = answer.values if answer.status is Status.FOUND else ()
        yield "fields", (field_id, values, answer.status, answer.values), _same(given, values)


def _same(given: tuple[str, ...], wanted: tuple[str, ...]) -> bool:
    return sorted(_bare(one.replace("P1Y", "P12M")) for one in given) == sorted(map(_bare, wanted))


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


if __name__ == "__main__":
    main()
