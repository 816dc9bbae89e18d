"""Statements made by rule from real sentences, which teach that a definition includes and an exception permits."""

import random
import re
from collections.abc import Iterable, Iterator

from lexdesk.text.sentences import Sentence

_DEFINES = re.compile(r"[\"“]([A-Z][\w -]{3,30})[\"”] (?:shall )?(?:means?|includes?)\b.*?\binclud(?:ing|es?)\b(.*)")
_ITEM = re.compile(
    r"(?<=, )(?!and |or |but |with|including|which|whether|in |as |to )[a-z]{4,}(?: [a-z]{3,}){0,2}(?=,)"
)
_EXCEPTS = re.compile(
    r"((?:The )?[A-Z][a-z]+(?: [A-Z][a-z]+)?) (?:shall not|may not|will not|agrees not to) (?!be |have )"
    r"([a-z]+ [^,;:(.]{8,70}?),? (?:except|other than) ((?:to|for|in|on|through) [^,;:(.]{8,60})"
)
_LONGEST = 520  # characters


def statements(sentences: Iterable[Sentence], chance: random.Random) -> Iterator[tuple[str, Sentence, bool]]:
    """Each with its sentence, and whether that bears it out."""
    for sentence in sentences:
        if len(sentence.text) > _LONGEST:
            continue
        if (defined := _DEFINES.search(sentence.text)) and len(items := _ITEM.findall(defined[2])) > 1:
            if not re.search(r"\b(?:not|exclud|except)", defined[0].replace("not limited", "")):
                yield f"{defined[1]} may include {chance.choice(items)}.", sentence, True
                yield f"{defined[1]} only covers {chance.choice(items)}.", sentence, False
        elif (barred := _EXCEPTS.match(sentence.text)) and "consent" not in barred[3]:
            party, deed, exception = barred.groups()
            yield f"{party} may {re.sub(r'any ', 'some ', deed)} {exception}.", sentence, True
            yield f"{party} may {deed} as it likes.", sentence, False
