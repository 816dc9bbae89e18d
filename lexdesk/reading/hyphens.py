"""Whether a hyphen at the end of a line belongs to the word ("non-exclusive") or only broke it ("termi-nation")."""

import re
from collections import Counter
from functools import cached_property

from lexdesk.reading.lexicon import is_known
from lexdesk.reading.page_text import Run

_BROKEN_END = re.compile(r"([^\W_]+)-$")
_WORD_START = re.compile(r"[^\W_]+")
_KEEP_THEIR_HYPHEN = frozenset({"non", "self", "anti", "multi", "cross", "third", "e"})
_MOST_FURNITURE_LINES = 6
_PREFIXES = frozenset({"co", "re", "pre", "post", "sub", "ex", "mid", "semi", "inter", "intra"})


def mend_broken_words(lines: list[Run], pages: list[int]) -> set[int]:
    """Drops needless hyphens in place, and returns the lines that end in mid-word. `pages` has each line's page."""
    hyphenation, run_on = _Hyphenation(lines), set()
    for index, line in enumerate(lines[:-1]):
        last = line[-1].text
        if last[-1:] != "-" or not _BROKEN_END.search(last) or last[0] == "-":  # "-2-" is a page number
            continue
        sequel = _sequel(lines, pages, index)
        following = lines[sequel]
        ending = hyphenation.joined_ending(line, following)
        if ending and sequel == index + 1:
            run_on.add(index)
        elif ending and len(following) > 1:  # a footer and a header lie between, so the word is made whole here
            ending, lines[sequel] = ending + following[0].text, following[1:]
        else:
            continue
        lines[index] = [*line[:-1], line[-1]._replace(text=ending)]
    return run_on


def _sequel(lines: list[Run], pages: list[int], index: int) -> int:
    """The line in which a sentence goes on: the next, unless the page ends here but for its furniture."""
    line, following = lines[index], lines[index + 1]
    directly_below = pages[index + 1] == pages[index] and following[0].y0 - line[0].y1 < 0.8 * line[0].size
    if directly_below:
        return index + 1
    later = range(index + 1, min(index + 2 + _MOST_FURNITURE_LINES, len(lines)))
    resumed = next((at for at in later if lines[at][0].text[0].islower()), index + 1)
    return resumed if pages[resumed] > pages[index] else index + 1


class _Hyphenation:
    """The contract's own spelling elsewhere decides first, and common words after that."""

    def __init__(self, lines: list[Run]) -> None:
        self._lines = lines

    @cached_property
    def _spellings(self) -> Counter[str]:
        words = Counter([word.text for line in self._lines for word in line])
        spellings: Counter[str] = Counter()
        for word, count in words.items():
            spellings[word.lower().strip("\"'“”‘’()[].,;:")] += count
        return spellings

    def joined_ending(self, line: Run, following: Run) -> str | None:
        """The line's last word as it is to be joined to the next, or None where the line ends between words."""
        last = line[-1].text
        end, start = _BROKEN_END.search(last), _WORD_START.match(following[0].text)
        if not end or not start:
            return None
        head, tail = end[1].lower(), start[0].lower()
        in_chain = "-" in last[:-1] and self._stands_alone(head) and self._stands_alone(tail)  # "day-to-day"
        if not in_chain and self._is_one_word(head, tail) and (start[0].islower() or (end[1] + start[0]).isupper()):
            return last[:-1]
        adjacent = 0 < following[0].y0 - line[0].y0 < 2.6 * line[0].size and following[0].x0 <= line[-1].x0
        if tail in ("and", "or") or not (adjacent or start[0].islower()):
            return None  # "pre- and post-closing", or separate cells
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
        """Whether the word also occurs elsewhere. Its occurrence at the start of the next line is discounted."""
        return is_known(part) or self._spellings[part] > 1
