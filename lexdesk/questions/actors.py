"""Whether a clause gives its right or its duty to the party that a question asks about."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from lexdesk.core.answer import Answer
from lexdesk.core.companies import company_key
from lexdesk.core.facts import Parties, Party
from lexdesk.core.sides import Side, sides_of

_PRONOUNS = {"we": Side.US, "i": Side.US, "they": Side.THEM}
_RIGHT = r"may|can(?:not)?|(?:shall|will) not|(?:(?:shall |will )?have|has|reserves?) (?:the|no) right|is entitled"
_DUTY = r"shall|will|must|agrees?|undertakes?"
_WHO = r"(?:the )?(?P<who>\w+(?: \w+)??)"
_ASKS = {
    _RIGHT: re.compile(
        rf"(?i)(?:can|may|could) {_WHO} |(?:is|are|am) (?:the )?(?P<other>\w+(?: \w+)??) (?:allowed|free|entitled) "
    ),
    _DUTY: re.compile(
        rf"(?i)must {_WHO} |(?:do|does|is|are|am) (?:the )?(?P<other>\w+(?: \w+)??) (?:have|need|required) to "
    ),
}
_BOTH = re.compile(r"(?i)\b(?:either|neither|each|both) (?:of the )?part(?:y|ies)|\bthe parties\b")


@dataclass(frozen=True, slots=True)
class Sides:
    """One contract's parties, and the user's own companies."""

    parties: tuple[Party, ...] = ()
    own_keys: Collection[str] = ()

    @classmethod
    def of(cls, parties: Answer | None, own_keys: Collection[str]) -> "Sides":
        return cls(parties.fact.members if parties and isinstance(parties.fact, Parties) else (), own_keys)

    def unmatched(self, question: str, clause: str) -> tuple[str, bool]:
        """The clause's one party, unless it is surely the one asked about; and whether it is surely another."""
        for verbs, asks in _ASKS.items():
            if (asked := asks.match(question)) and (actor := self._actor(clause, verbs)):
                party, name = actor
                meant = self._meant(asked["who"] or asked["other"])
                return ("" if party in meant else name), bool(meant) and party not in meant
        return "", False

    def _actor(self, clause: str, verbs: str) -> tuple[Party, str] | None:
        """The party before such a verb, with the name that it has there. None unless there is just one."""
        actors = {
            party: name
            for party in self.parties
            for name in _names(party)
            if re.search(rf"(?i)(?<!\bor )(?<!\bnor )(?<!\band )\b{re.escape(name)} (?:{verbs})\b(?! be )", clause)
        }
        return next(iter(actors.items())) if len(actors) == 1 and not _BOTH.search(clause) else None

    def _meant(self, who: str) -> list[Party]:
        if side := _PRONOUNS.get(who.lower()):
            names = [party.legal_name for party in self.parties]
            sides = sides_of(names, names, self.own_keys)
            return [party for party, own in zip(self.parties, sides, strict=True) if own is side]
        return [party for party in self.parties if company_key(who) in map(company_key, _names(party))]


def _names(party: Party) -> list[str]:
    return [re.sub(r"(?i)^the ", "", name) for name in (*party.defined_names, party.legal_name)]
