"""Whether a hyphen at the end of a line belongs to the word ("non-exclusive") or only broke it ("termi-nation")."""

import re
from collections import Counter
from functools import cached_property

from lexdesk.reading.lexicon import is_known
from lexdesk.reading.page_text import Run

_BROKEN_END = re.compile(r"([^\W_]+)-$")
_WORD_START = re.compile(r"[^\W_]+")
_KEEP_THEIR_HYPHEN = frozenset({"non", "self", "anti", "multi", "cross", "third", "e"})
_PREFIXES = frozenset({"co", "re", "pre", "post", "sub", "ex", "mid", "semi", "inter", "intra"})


class Hyphenation:
    """The contract's own spelling elsewhere decides first, and common words after that."""

    def __init__(self, lines: list[Run]) -> None:
        self._lines = lines

    @cached_property
    def _spellings(self) -> Counter[str]:
        text = " ".join([word.text for line in self._lines for word in line]).lower()
        words = Counter(text.split())
        spellings: Counter[str] = Counter()
        for word, count in words.items():
            spellings[word.strip("\"'“”‘’()[].,;:")] += count
        return spellings

    def joined_ending(self, line: Run, following: Run, *, same_page: bool) -> str | None:
        """The line's last word as it is to be joined to the next, or None where the line ends between words."""
        last = line[-1].text
        end, start = _BROKEN_END.search(last), _WORD_START.match(following[0].text)
        if not end or not start:
            return None
        head, tail = end[1].lower(), start[0].lower()
        in_chain = "-" in last[:-1] and self._stands_alone(head) and self._stands_alone(tail)  # "day-to-day"
        if not in_chain and self._is_one_word(head, tail) and (start[0].islower() or (end[1] + start[0]).isupper()):
            return last[:-1]
        if not same_page or tail in ("and", "or") or last.startswith("-") or following[0].x0 > line[-1].x0:
            return None  # a page number such as "-2-", "pre- and post-closing", or separate cells
        breaks_a_name = start[0].islower() and (head + tail).isalpha() and not self._is_compound(head, tail)
        return last[:-1] if breaks_a_name else last

    def _is_one_word(self, head: str, tail: str) -> bool:
        solid, hyphenated = self._spellings[head + tail], self._spellings[f"{head}-{tail}"]
        if not (head + tail).isalpha():
            return False
        if solid or hyphenated:
            return solid > hyphenated
        return is_known(head + tail) and not (head in _KEEP_THEIR_HYPHEN and is_known(tail))

    def _is_compound(self, head: str, tail: str) -> bool:
        if self._spellings[f"{head}-{tail}"] or head in _KEEP_THEIR_HYPHEN | _PREFIXES:
            return True
        return self._stands_alone(head) and self._stands_alone(tail)

    def _stands_alone(self, part: str) -> bool:
        """The start of the next line is itself counted once."""
        return is_known(part) or self._spellings[part] > 1
