"""Writes resources/words.txt from CUAD's training contracts: python -m training.list_words DATA/cuad"""

import argparse
import re
from collections import Counter
from pathlib import Path

import pymupdf

from lexdesk.reading.lexicon import WORD_LIST
from training.cuad import load_split

# Contracts that must use a word. Short strings of letters turn up by accident, so they need more.
_CONTRACTS_BY_LENGTH = {2: 25, 3: 8}
_CONTRACTS = 3


def words_of(path: Path) -> set[str]:
    with pymupdf.open(path) as pdf:
        text = " ".join(page.get_text(flags=0) for page in pdf)
    return set(re.findall(r"\b[a-z]+\b", text.lower()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cuad", type=Path)
    contracts = load_split(parser.parse_args().cuad, "train")
    counts = Counter(word for contract in contracts for word in words_of(contract.path))
    common = (word for word, count in counts.items() if count >= _CONTRACTS_BY_LENGTH.get(len(word), _CONTRACTS))
    WORD_LIST.write_text("".join(f"{word}\n" for word in sorted(common)), encoding="ascii")


if __name__ == "__main__":
    main()
