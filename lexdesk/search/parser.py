"""From typed text to a Query. It is typed a key at a time, so open quotes and brackets close by themselves."""

import itertools
import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches

from lexdesk.core.fields import Field
from lexdesk.core.search_terms import WORD
from lexdesk.search.loose_spellings import tidied
from lexdesk.search.query import All, Either, Filter, Near, Node, Not, Phrase, Query, QueryError
from lexdesk.search.questions import is_question

LONGEST_QUERY = 2000
DEEPEST = 20
NEAR_DISTANCE = 10
UNSURE = Filter("is", "unsure")

QUOTED = r'["“”„][^"“”„]*["“”„]?\*?'
BARE = r'(?:[^\s"“”„()]|(?<=[\w)])\(\w{1,4}\))+'  # the brackets of 8.2(a) and day(s) group nothing
_TOKEN = re.compile(
    rf"(?P<near_list>NEAR\((?P<listed>[^(),]*)(?:, ?(?P<within>[0-9]{{1,4}}))?\s*\))"
    r'|(?P<operator>[()]|(?:AND|OR|NOT|NEAR(?:/[0-9]{0,4})?|[wW]/[0-9]{1,4})(?![^\s()"“])|(?<![^\s(])[-−–](?=[\w("“]))'
    rf"|(?P<name>[A-Za-z_][A-Za-z0-9_]*):(?P<gap> ?)(?P<value>[<>=]{{0,2}} ?(?:{QUOTED}|{BARE})|[<>=]*)"
    rf"|{QUOTED}|{BARE}"
)
SMALL_OPERATORS = (("or",), ("not",), ("near",))
IN_CAPITALS = "To combine words, write OR, NOT and NEAR in capitals."
_MINUS = ("-", "−", "–")
QUOTES = '"“”„'

Token = str | Node  # an operator, or something to look for


def parse(text: str, filter_names: Mapping[str, Field | None]) -> Query:
    """Raises QueryError where there is nothing sensible to look for."""
    if len(text) > LONGEST_QUERY:
        raise QueryError(f"A search can be {LONGEST_QUERY:,} characters long at most.")
    text = tidied(text, filter_names)
    parser = Parser(text, filter_names)
    tokens = list(parser.tokens)
    wants_unsure = UNSURE in tokens
    hints = parser.hints

    words = [token for token in tokens if isinstance(token, Phrase) and not (token.is_quoted or token.is_open)]
    has_logic = any(isinstance(token, str) and token not in ("(", ")", "NOT") for token in tokens)
    question = " ".join(word for phrase in words for word in phrase.words)
    negated = [after for before, after in itertools.pairwise(tokens) if before == "NOT"]
    if not has_logic and all(isinstance(one, Filter) for one in negated) and is_question(question, "?" in text):
        parser.tokens = [token for token in tokens if token not in (*words, "(", ")", UNSURE)]
        return Query(parser.everything(), question, None, wants_unsure, tuple(hints))

    if any(phrase.words in SMALL_OPERATORS for phrase in words[1:-1]):
        hints.append(IN_CAPITALS)
    parser.tokens = [token for token in tokens if token != UNSURE]
    condition = parser.everything()
    if condition is None and text.strip() and not wants_unsure:
        raise QueryError(" ".join(hints) or "Type a word or a number to search for.")
    last = tokens[-1] if tokens and text[-1].isalnum() else None
    unfinished = last if isinstance(last, Phrase | Filter) else None
    return Query(condition, "", unfinished, wants_unsure, tuple(dict.fromkeys(hints)))


class Parser:
    """NEAR binds tightest, then NOT, then AND (which may be left out), then OR."""

    def __init__(self, text: str, filter_names: Collection[str]) -> None:
        self.hints: list[str] = []
        self._filter_names = filter_names
        self.tokens = self._tokens(text)

    def everything(self) -> Node | None:
        unclosed, balanced = 0, []
        for token in self.tokens:
            if token != ")" or unclosed:
                balanced.append(token)
                unclosed += (token == "(") - (token == ")")
            if unclosed > DEEPEST:
                raise QueryError("There are too many brackets inside one another.")
        self.tokens = balanced[::-1]
        return self._either()

    def _tokens(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        at = 0
        while match := _TOKEN.search(text, at):
            at = match.end()
            name = (match["name"] or "").lower()
            if match["near_list"]:
                listed = [
                    phrase for piece in re.findall(f"{QUOTED}|{BARE}", match["listed"]) for phrase in _phrase(piece)
                ]
                distance = int(match["within"] or NEAR_DISTANCE)
                tokens += [Near(tuple((phrase,) for phrase in listed), distance)] if len(listed) > 1 else listed
            elif match["operator"]:
                tokens.append("NOT" if match[0] in _MINUS else re.sub("^[wW]/", "NEAR/", match[0]))
            elif name in self._filter_names:
                value = re.sub(f"[{QUOTES}]", "", match["value"]).strip()
                if value:
                    tokens.append(Filter(name, value.lower() if name == UNSURE.name else value))
                else:
                    self.hints.append(f"Add a value after {name}:")
            elif name:
                at = match.start("gap")
                tokens += _phrase(name)
                if match["value"] and not match["gap"] and (close := get_close_matches(name, self._filter_names, 1)):
                    self.hints.append(f"{name}: is not a field, so it was taken as a word. Did you mean {close[0]}:?")
            else:
                tokens += _phrase(match[0])
        return tokens

    def _take(self, operator: str) -> str | None:
        if self.tokens and isinstance(token := self.tokens[-1], str) and token.partition("/")[0] == operator:
            self.tokens.pop()
            return token
        return None

    def _either(self) -> Node | None:
        parts = [self._all()]
        while self._take("OR"):
            parts.append(self._all())
        if len(parts) > 1 and None in parts:
            self.hints.append("OR needs something on both sides.")
        return _joined(Either, parts)

    def _all(self) -> Node | None:
        parts = []
        while self.tokens and self.tokens[-1] not in ("OR", ")"):
            if not self._take("AND"):
                parts.append(self._not())
        return _joined(All, parts)

    def _not(self) -> Node | None:
        count = 0
        while self._take("NOT"):
            count += 1
        part = self._near()
        if part is None and count:
            self.hints.append("NOT needs something after it.")
        return Not(part) if part is not None and count % 2 else part

    def _near(self) -> Node | None:
        parts, distances = [self._operand()], []
        while operator := self._take("NEAR"):
            distances.append(int(operator.partition("/")[2] or NEAR_DISTANCE))
            parts.append(self._operand())
        present = [part for part in parts if part is not None]
        if distances and len(present) < len(parts):
            self.hints.append("NEAR needs a word on both sides.")
        if len(present) < 2:
            return present[0] if present else None
        return Near(tuple(_alternatives(part) for part in present), sum(distances) + len(present) - 2)

    def _operand(self) -> Node | None:
        if self._take("("):
            inside = self._either()
            self._take(")")
            return inside
        if not self.tokens or isinstance(token := self.tokens[-1], str):
            return None
        self.tokens.pop()
        return token


def _phrase(typed: str) -> list[Phrase]:
    """None where there is only punctuation. "non-compete" and "8.2(a)" are phrases of two words."""
    words = tuple(WORD.findall(typed))
    is_open = typed.rstrip(QUOTES + ",;").endswith("*")
    return [Phrase(words, is_open, typed[0] in QUOTES)] if words else []


def _joined(kind: type[All] | type[Either], parts: list[Node | None]) -> Node | None:
    present = tuple(part for part in parts if part is not None)
    return kind(present) if len(present) > 1 else next(iter(present), None)


def _alternatives(node: Node) -> tuple[Phrase, ...]:
    if isinstance(node, Either):
        return tuple(phrase for part in node.parts for phrase in _alternatives(part))
    if isinstance(node, Phrase):
        return (node,)
    raise QueryError('NEAR joins words, "phrases" and (this OR that), nothing else.')
