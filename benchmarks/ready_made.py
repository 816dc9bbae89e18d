"""Scores the yes and no answers to the ready-made questions:  python -m benchmarks.ready_made DATA WORK

Each answer is looked up in labels/ready_made.tsv, and printed with its clause if it has not been judged. A clause that
was labelled for training is left out. The library is kept in WORK.
"""

import argparse
import json
import re
import zlib
from collections import Counter
from pathlib import Path

from lexdesk.library import Library
from lexdesk.questions import Reply, Response
from lexdesk.questions.ready_made import READY_MADE
from training.corpus import corpus_texts
from training.questions.topics import contracts, topics

_JUDGED = Path(__file__).with_name("labels") / "ready_made.tsv"
_BLIND = Path(__file__).with_name("blind") / "sources.json"
_OF_EACH_KIND = 16
_SOURCES = {
    "Data Processing": r"(?<!ChatGPT)(?<!Le Chat)/Data Processor Agreement|data-processing-agreement",
    "Employment": r"/employment/.*EMPLOYMENT AGREEMENT",
    "Leases": r"_LEASE AGREEMENT|WOHL VENTURES",
    "Loans": r"/credit/.*(?:CREDIT|LOAN) AGREEMENT\.",
    "Software as a Service": r"genai.*/(?:Commercial Terms|Terms of Service)",
}
_SHORTEST, _LONGEST = 12_000, 160_000  # characters
_LEASES = ("lease_land_trust.pdf", "us_chicago_clinic_lease_sample.pdf")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    judged = dict(line.split("\t") for line in _JUDGED.read_text(encoding="utf-8").splitlines())
    trained_on = {one.text for topic in topics(contracts(arguments.data)) for one in topic.passages if one.marks}
    files = _files(arguments.data, arguments.work)
    with Library(arguments.work / "ready_made.lexdesk") as library:
        for kind, questions in READY_MADE.items():
            ids = [contract.id for contract in library.add(files[kind])]
            print(f"{kind}: {len(ids)} contracts")
            for question in questions:
                tally: Counter[str] = Counter()
                for reply in library.questions.ask(question, ids):
                    if reply.answer not in (Response.YES, Response.NO):
                        tally[reply.answer] += 1
                    elif any(text in reply.passages[0].text for text in trained_on):
                        tally["left out"] += 1
                    else:
                        tally[_judgement(question, reply, judged)] += 1
                print(f"  {question}", ", ".join(f"{tally[key]} {key}" for key in sorted(tally)))


def _judgement(question: str, reply: Reply, judged: dict[str, str]) -> str:
    answer = f"{reply.value_in_words or reply.answer}: {reply.passages[0].text}"
    key = _checksum(f"{question} {answer}")
    if key not in judged:
        print(f"    {key} {answer}")
    return judged.get(key, "not judged")


def _files(data: Path, work: Path) -> dict[str, list[Path]]:
    """By kind. Those of the corpus are chosen by a checksum of their names, and written into `work`."""
    work.mkdir(parents=True, exist_ok=True)
    blind = set(json.loads(_BLIND.read_bytes()).values())
    texts = {name: text for name, text in corpus_texts(data).items() if _SHORTEST < len(text) < _LONGEST}
    files: dict[str, list[Path]] = {kind: [] for kind in _SOURCES}
    for name in sorted(texts.keys() - blind, key=_checksum):
        for kind, pattern in _SOURCES.items():
            if re.search(pattern, name) and len(files[kind]) < _OF_EACH_KIND:
                files[kind].append(path := work / f"{_checksum(name)}.txt")
                path.write_text(texts[name], encoding="utf-8")
    files["Leases"] += [data / "wild" / name for name in _LEASES]
    return files


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


if __name__ == "__main__":
    main()
