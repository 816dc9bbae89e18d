"""Repeats the comparisons of "The Law of Large Documents" on LexDesk: python -m benchmarks.paper_comparisons CUAD

Prints its Table 2 (against rules) and Table 3 (with and without sections), and draws its Figure 4
(governing law against the length of the input). Only contracts that the models were not trained on are scored.
"""

import argparse
import itertools
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.rules_baseline import answer_by_rules
from lexdesk.core.analysis import Analysis
from lexdesk.core.answer import Answer
from lexdesk.core.document import Document, Span
from lexdesk.core.fields import CUAD_FIELDS
from lexdesk.core.outline import Outline, Section, SectionKind
from lexdesk.evaluation.counting import Measure
from lexdesk.evaluation.cuad import LabelledContract, load_release
from lexdesk.evaluation.placing import SentenceIndex
from lexdesk.evaluation.references import Case
from lexdesk.evaluation.report import Report, report
from lexdesk.extraction.answering import extract
from lexdesk.sections import outline
from lexdesk.text.sentences import split_sentences
from training.corpus import cached_document

Answerer = Callable[[Document, Outline], dict[str, Answer]]

TASKS = {
    "Expiration clause": ("expiration_date", Measure.PASSAGE),
    "Governing law": ("governing_law", Measure.ANSWER),
    "Termination for convenience": ("termination_for_convenience", Measure.ANSWER),
    "Anti-assignment": ("anti_assignment", Measure.ANSWER),
    "All yes/no fields": ("flags", Measure.ANSWER),
}
WINDOWS = (100, 300, 1_000, 3_000, 10_000, 100_000)  # words


def bare_pages(document: Document) -> Outline:
    """Each page as one paragraph, with its headers and footers left in."""
    pages = [list(lines) for _, lines in itertools.groupby(document.lines, lambda line: line.box.page)]
    return Outline(tuple(Section(SectionKind.PARAGRAPH, 1, (Span(p[0].span.start, p[-1].span.end),)) for p in pages))


def scored(contracts: Iterable[LabelledContract], answerer: Answerer, split: Callable[[Document], Outline]) -> Report:
    def case(contract: LabelledContract) -> Case:
        document = cached_document(contract.path)
        sections = split(document)
        return Case(contract.references, Analysis(document, sections, answerer(document, sections)))

    return report(map(case, contracts), CUAD_FIELDS, {})


def print_table(title: str, systems: dict[str, Report]) -> None:
    print(f"\n{title} (precision / recall / F1)\n\n| | {' | '.join(TASKS)} |\n|{'---|' * (len(TASKS) + 1)}")
    for name, own in systems.items():
        results = [(own.fields | own.pooled)[row].measures[measure] for row, measure in TASKS.values()]
        cells = [" / ".join(f"{e.value:.2f}" if e else "-" for e in (r.precision, r.recall, r.f1)) for r in results]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def window(document: Document, sections: Outline, centre: int, words: int, lead: float) -> Outline:
    """Paragraphs of about that many words, with the share `lead` of them before the centre where there is room."""
    ends = np.cumsum([len(document.text_of(section.spans).split()) for section in sections.sections])
    start = max(0, min(ends[centre] - lead * words, ends[-1] - words))
    shown = range(min(centre, ends.searchsorted(start)), max(centre, ends.searchsorted(start + words)) + 1)
    # No answer is ever taken from a contents page.
    return Outline(
        tuple(s if i in shown else replace(s, kind=SectionKind.CONTENTS) for i, s in enumerate(sections.sections))
    )


def law_by_length(contracts: Iterable[LabelledContract]) -> dict[str, list[float]]:
    answerers: dict[str, Answerer] = {"LexDesk": extract, "Rules": answer_by_rules}
    cases: dict[tuple[str, int], list[Case]] = {(name, words): [] for name in answerers for words in WINDOWS}
    random = np.random.default_rng(0)
    for contract in contracts:
        law, document = contract.references["governing_law"], cached_document(contract.path)
        sections = outline(document)
        sentences = split_sentences(document, sections)
        places = SentenceIndex(sentences).occurrences(law.passages[0]) if law.passages else []
        for words in WINDOWS if places else ():
            shown = window(document, sections, sentences[places[0].argmax()].section, words, random.random())
            for name, answerer in answerers.items():
                analysis = Analysis(document, shown, answerer(document, shown))
                cases[name, words].append(Case({"governing_law": law}, analysis))
    curves: dict[str, list[float]] = {}
    for (name, _), own in cases.items():
        f1 = report(own, CUAD_FIELDS, {}).fields["governing_law"].measures[Measure.ANSWER].f1
        curves.setdefault(name, []).append(f1.value if f1 else 0.0)
    return curves


def plot(curves: dict[str, list[float]], destination: Path) -> None:
    figure = Figure(figsize=(6, 3.2), layout="constrained")
    axes = figure.subplots()
    for name, f1s in curves.items():
        axes.semilogx(WINDOWS, f1s, marker="o", label=name)
    axes.set(xlabel="Words shown around the clause", ylabel="Governing law, F1", ylim=(0.5, 1.02))
    axes.set_xticks(WINDOWS, [f"{words:,}" for words in WINDOWS[:-1]] + ["all"])
    axes.minorticks_off()
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower left")
    figure.savefig(destination, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cuad", type=Path)
    parser.add_argument("--plot", type=Path, default=Path("docs/images/length.png"))
    arguments = parser.parse_args()
    contracts = load_release(arguments.cuad).unseen
    shipped = scored(contracts, extract, outline)
    rules = scored(contracts, answer_by_rules, outline)
    print_table("Table 2", {"Rules": rules, "LexDesk": shipped})
    print_table("Table 3", {"Bare pages": scored(contracts, extract, bare_pages), "Sections": shipped})
    curves = law_by_length(contracts)
    plot(curves, arguments.plot)
    print(f"\nFigure 4 is in {arguments.plot}: {curves}")


if __name__ == "__main__":
    main()
