"""Scores asking and teaching on contracts that no model was trained on:  python -m benchmarks.questions DATA SET

`everyday` is DATA/wild/questions.json. `statements` and `taught` are ContractNLI's dev set in DATA/teach, less the
NDAs whose errors have been read. An answer is right only with the right verdict and a right first passage.
"""

import argparse
import json
import re
import tempfile
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from lexdesk.core.answer import Status
from lexdesk.library import Library
from lexdesk.questions import Response

_READ = {f"{number}.txt" for number in (3, 7, 9, 10, 12, 13, 14, 15, 16, 17, 19, 20, 27, 28, 29, 32, 152, 205)}
_VERDICTS = {"Entailment": Response.YES, "Contradiction": Response.NO, "NotMentioned": Response.SILENT}
_LONGEST_PASSAGE = 250  # words; a longer quotation points at nothing
_EXAMPLES = 5  # contracts


class Label(NamedTuple):
    answer: str
    quotes: list[str]


Labels = dict[str, dict[str, Label]]  # by question and file name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="+", choices=("everyday", "statements", "taught"), metavar="SET")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        for name in arguments.sets:
            folder = arguments.data / "wild" if name == "everyday" else Path(work)
            labels = _everyday(folder) if name == "everyday" else _ndas(arguments.data, folder)
            with Library(Path(work, f"{folder.name}.lexdesk")) as library:
                added = library.add(sorted({folder / file for own in labels.values() for file in own}))
                ids = {contract.source.path.name: contract.id for contract in added}
                print(name)
                (score_teaching if name == "taught" else score_asking)(library, ids, labels)


def score_asking(library: Library, ids: dict[str, int], labels: Labels) -> None:
    tally: Counter[str] = Counter()
    for question, own in labels.items():
        blind = {ids[file]: label for file, label in own.items() if file not in _READ}
        for reply in library.questions.ask(question, blind):
            answer, quotes = blind[reply.contract_id]
            is_placed = bool(reply.passages) and _holds_a_quote(reply.passages[0].text, quotes)
            is_there, is_firm = answer != Response.SILENT, reply.answer in (Response.YES, Response.NO)
            tally.update(there=is_there, firm=is_firm, placed=is_placed, right=is_placed and reply.answer == answer)
            tally[f"{answer} given as {reply.answer}"] += 1
    _report(tally["placed"] / tally["there"], tally)
    print("".join(f"  {key}: {tally[key]}\n" for key in sorted(tally) if " " in key))


def score_teaching(library: Library, ids: dict[str, int], labels: Labels) -> None:
    """Each statement is taught from the first five contracts that answer it, without its own words."""
    tally: Counter[str] = Counter()
    rates = []
    for number, own in enumerate(labels.values()):
        answered = [file for file, label in own.items() if label.quotes]
        if len(answered) < 2 * _EXAMPLES:
            continue
        given = answered[:_EXAMPLES]
        field = library.teaching.teach(f"Clause {number}", [quote for file in given for quote in own[file].quotes])
        cells, firsts = library.column(field.id), []
        for file in own.keys() - given - _READ:
            analysis, quotes = library.analysis(ids[file]), own[file].quotes
            evidence = analysis.answers[field.id].evidence if analysis else ()
            first = " ".join(analysis.document.text_of(evidence[0].spans).split()) if analysis and evidence else ""
            is_placed, is_found = any(_overlaps(one, first) for one in quotes), cells[ids[file]].status is Status.FOUND
            tally.update(there=bool(quotes), firm=is_found, right=is_found and is_placed)
            firsts += [is_placed] * bool(quotes)
        rates.append(sum(firsts) / len(firsts))
    _report(sum(rates) / len(rates), tally)


def _report(first: float, tally: Counter[str]) -> None:
    right, firm, there = (int(tally[key]) for key in ("right", "firm", "there"))
    print(
        f"  first passage right {first:.3f}, precision {right / max(firm, 1):.3f} of {firm},"
        f" recall {right / there:.3f} of {there}, F1 {2 * right / (firm + there):.3f}"
    )


def _everyday(folder: Path) -> Labels:
    questions = json.loads((folder / "questions.json").read_bytes())
    return {
        question: {file: Label(one["answer"], one.get("quotes", [])) for file, one in own.items()}
        for question, own in questions.items()
    }


def _ndas(data: Path, folder: Path) -> Labels:
    """Writes them into the folder."""
    release = json.loads((data / "teach" / "contract_nli_dev.json").read_bytes())
    labels: Labels = defaultdict(dict)
    for nda in release["documents"]:
        file, text = f"{nda['id']}.txt", nda["text"]
        (folder / file).write_text(text, encoding="utf-8")
        for key, label in nda["annotation_sets"][0]["annotations"].items():
            quotes = [" ".join(text[slice(*nda["spans"][at])].split()) for at in label["spans"]]
            labels[release["labels"][key]["hypothesis"]][file] = Label(_VERDICTS[label["choice"]], quotes)
    return labels


def _holds_a_quote(passage: str, quotes: list[str]) -> bool:
    """Three in five of its word pairs."""
    words, *wanted = (re.findall(r"[a-z0-9]+", text.lower()) for text in (passage, *quotes))
    pairs, *others = (set(pairwise(one)) for one in (words, *wanted))
    return len(words) <= _LONGEST_PASSAGE and any(len(own & pairs) >= 0.6 * len(own) > 0 for own in others)


def _overlaps(quote: str, passage: str) -> bool:
    """CUAD's measure, or else the passage has all of it."""
    some, others = (set(re.sub(r"[.,;:]", "", text).lower().replace("/", " ").split()) for text in (quote, passage))
    return 2 * len(some & others) >= len(some | others) > 0 or quote in passage


if __name__ == "__main__":
    main()
