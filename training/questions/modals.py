"""Questions made by rule from real sentences, which teach "may", "must" and "not" on every subject."""

import random
import re
from collections.abc import Iterable
from typing import NamedTuple

from lexdesk.text.sentences import Sentence

_SENTENCE = re.compile(
    r"((?:The )?(?!You|We )(?:[A-Z][a-z]+(?: [A-Z][a-z]+)?)) "
    r"(shall not|may not|will not|agrees not to|shall|will|may|agrees to) "
    r"(?!be |have |\w+ly )([a-z]+ [^,;:(.]{15,})(.*)"
)
_NEGATES = re.compile(r"\b(?:not?|nor|neither)\b")
_LONGEST = 230  # characters
_SMALL_WORD = re.compile(r"(?: (?:the|an?|of|to|in|or|and|any|for|by|with|its|such|on|as|that|from|all|this|at))+$")

# How each stance is drafted.
_STANCES = {
    "may": (
        "{} may", "{} shall have the right to", "{} is entitled to", "{} is free to", "{} reserves the right to",
        "Nothing in this Agreement limits the right of {} to", "{} may, but is not obliged to,",
    ),
    "must": ("{} shall", "{} agrees to", "{} must", "{} will", "{} undertakes to", "{} is required to"),
    "may not": (
        "{} shall not", "{} may not", "{} agrees not to", "{} shall have no right to", "In no event shall {}",
        "{} is not permitted to", "Neither {} nor its affiliates shall", "{} shall at no time", "{} must not",
        "Nothing in this Agreement entitles {} to", "Without prior written consent, {} will not",
    ),
    "need not": (
        "{} is not required to", "{} shall have no obligation to", "{} need not", "{} is under no duty to",
        "Nothing in this Agreement obliges {} to",
    ),
}  # fmt: skip
_AS_WRITTEN = {"may": "may", "shall": "must", "will": "must", "agrees to": "must"}
# The wordings of a question, and its answer under each stance that settles it.
_QUESTIONS = (
    (
        ("Can {} {}?", "May {} {}?", "Is {} allowed to {}?", "{} may {}.", "Does {} have the right to {}?"),
        {"may": True, "may not": False},
    ),
    (
        ("Must {} {}?", "Does {} have to {}?", "Is {} required to {}?", "{} shall {}.", "Will {} {}?"),
        {"must": True, "need not": False, "may not": False},
    ),
    (
        ("{} shall not {}.", "{} may not {}.", "Is {} forbidden to {}?", "{} cannot {}."),
        {"may not": True, "may": False, "must": False},
    ),
)  # fmt: skip


class Clause(NamedTuple):
    sentence: Sentence
    party: str
    stance: str
    deed: str
    rest: str


def clauses(sentences: Iterable[Sentence]) -> list[Clause]:
    return [
        Clause(one, match[1], _AS_WRITTEN.get(match[2], "may not"), match[3], match[4])
        for one in sentences
        if len(one.text) < _LONGEST and (match := _SENTENCE.fullmatch(one.text)) and not _NEGATES.search(match[3])
    ]


def asked(clause: Clause, chance: random.Random) -> tuple[str, str, bool]:
    """A question, the sentence as it is or redrafted, and whether the answer is yes."""
    wordings, answers = chance.choice(_QUESTIONS)
    is_yes = chance.random() < 0.5
    stance = chance.choice([one for one, answer in answers.items() if answer is is_yes])
    text = clause.sentence.text
    if stance != clause.stance or chance.random() < 0.5:
        text = f"{chance.choice(_STANCES[stance]).format(clause.party)} {clause.deed}{clause.rest}"
    deed = _SMALL_WORD.sub("", " ".join(clause.deed.split()[: chance.randint(3, 11)]))
    return chance.choice(wordings).format(clause.party.replace("The ", "the "), deed), text, is_yes
