"""What might answer a field: a sentence for a clause, or words for a role. Grammars settle where a value ends."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, permutations

import numpy as np

from lexdesk.core.companies import company_key
from lexdesk.core.dates import BLANK, MONTH, DateMention, find_dates
from lexdesk.core.durations import DurationMention, find_durations
from lexdesk.core.places import Place, find_places
from lexdesk.core.sums import SumMention, find_sums
from lexdesk.extraction.labels import ROLES, TIMES_A_YEAR, Role
from lexdesk.extraction.models import Floats, Reading
from lexdesk.text.names import end_of_name, name_beside, start_of_name
from lexdesk.text.sentences import Sentence
from lexdesk.text.tokens import Integers, plain

Mention = DateMention | DurationMention | SumMention | Place
Grammar = Callable[[str], Iterable[Mention]]

LEAST_LOGIT = -4.0
_BELOW_THE_PEAK = 1.5  # how much less sure than its surest token the rest of a doubtful phrase may be
_GRAMMARS: dict[str, Grammar] = {
    **dict.fromkeys((Role.DATED, Role.SIGNED, Role.START, Role.END), find_dates),
    **dict.fromkeys(
        (Role.TERM, Role.RENEW, Role.NOTICE, Role.WINDOW, Role.OPTNOTICE, Role.EXIT, Role.PAY), find_durations
    ),
    **dict.fromkeys((*TIMES_A_YEAR, Role.TOTAL), find_sums),
    Role.LAW: find_places,
}
# What may stand between two sure parts of one phrase.
_BRIDGES: dict[str, re.Pattern[str]] = {
    Role.PARTY: re.compile(r"(?: ?[(&'] ?|\) \(?|[-.]| of | the )(?:[A-Z0-9]\w* ?)?|\w*[-.]?\w*"),
    Role.TITLE: re.compile(r"[\w ,&/'()#-]{0,12}"),
    **dict.fromkeys((Role.CAP, Role.ONEVENT, Role.ONSIGN), re.compile(r"[^;]{0,30}")),
}
_TOGETHER = re.compile(r"(?: and [^(),]+)? \((?:together|jointly|collectively),? (?:the )?\"")
_ANNIVERSARY = " anniversary"
_OWN_DATES = (Role.DATED, Role.SIGNED)
_PART_OF_A_DATE = re.compile(rf"(?i){BLANK}|\b(?:{MONTH})\b|\b(?:19|20)\d\d\b")
_ENDS_IN_A_DOT = re.compile(r"(?i)(?:\b(?:inc|corp|co|ltd|ltda|pty|pte|bhd|bros|jr|sr)|\w\.\w{1,2})$")


@dataclass(eq=False)
class Candidate:
    """Offsets count from the start of the sentence, and are negative in what is read with it."""

    label: str
    row: int
    start: int
    end: int
    words: str
    logit: float
    mention: Mention | None = None
    rival: float = LEAST_LOGIT  # the logit of the likeliest other role for the same words
    support: float = 0.0  # for a party, the logit of its defined name
    probability: float = 0.0  # over the whole contract, from the chooser
    replaces: "Candidate | None" = None  # the one in the body, where this is in an addendum that prevails

    @cached_property
    def value(self) -> object:
        """The same for two candidates that say the same."""
        match self.mention:
            case DateMention(readings=(first, *_)):
                return first
            case DurationMention(readings=(length, *_)):
                return round(length.approximate_days)
            case SumMention(amount=amount) if amount:
                return amount
            case Place(name=name):
                return name
        return company_key(self.words) if self.label == Role.PARTY else squeezed(self.words)


def squeezed(text: str) -> str:
    """Letters and digits only, for comparing words."""
    return re.sub(r"[\W_]+", "", text.lower())


def role_candidates(row: int, sentence: Sentence, reading: Reading) -> list[Candidate]:
    found = list(_phrases(row, sentence, reading))
    for alias in [one for one in found if one.label == Role.ALIAS and one.logit > 0]:
        _support_its_party(alias, found, plain(sentence.text))
    for one, other in permutations(found, 2):
        if one.label != other.label and one.start < other.end and other.start < one.end:
            one.rival = max(one.rival, other.logit)
    return found


def cut_at(name: Candidate, places: Iterable[int]) -> list[Candidate]:
    """The encoder can't tell where one name ends if the next follows at once, as over two signatures."""
    bounds = [0, *sorted({at for at in places if 0 < at < len(name.words)}), len(name.words)]
    pieces = (_whole_words(name.words, start, end) for start, end in pairwise(bounds))
    cut = (replace(name, start=name.start + at, end=name.start + to, words=name.words[at:to]) for at, to in pieces)
    return [one for one in cut if one.words.lower() not in ("", "and")]


def _support_its_party(alias: Candidate, found: list[Candidate], text: str) -> None:
    """A defined name is a sign that the name beside it is a party's, even one that the encoder passed over."""
    place = name_beside(text, alias.start, alias.end)
    names = [one for one in found if one.label == Role.PARTY and one.start >= 0]
    earlier = [one for one in names if one.end <= alias.start and '")' not in text[one.end : alias.start]]
    beside = [one for one in names if place and one.start < place[1] and place[0] < one.end]
    defined = {one.value for one in names if one.support and one not in earlier}
    party = max([*beside, *earlier], key=lambda one: (one.value not in defined, one.logit), default=None)
    if party is None and place:
        found.append(party := Candidate(Role.PARTY, alias.row, *place, text[slice(*place)], LEAST_LOGIT))
    sharing = [one for one in earlier if one.logit > 0 and _TOGETHER.fullmatch(text, one.end, alias.start)]
    for one in filter(None, [party, *sharing]):
        one.support = max(one.support, alias.logit)


def _phrases(row: int, sentence: Sentence, reading: Reading) -> Iterator[Candidate]:
    origin = len(sentence.setting) + 1
    whole = plain(f"{sentence.setting} {sentence.text}")
    starts, ends = reading.tokens.starts + origin, reading.tokens.ends + origin
    mentions: dict[Grammar, list[Mention]] = {}
    for column in np.flatnonzero(reading.roles.max(axis=0) > LEAST_LOGIT):
        role, logits = ROLES[column], np.where(ends > starts, reading.roles[:, column], -np.inf)
        if (grammar := _GRAMMARS.get(role)) and grammar not in mentions:
            # Apart, so that a heading's last figure never runs into the sentence's first.
            mentions[grammar] = list(grammar(f"{whole[: origin - 1]}|{whole[origin:]}"))
        in_sentence = mentions[grammar] if grammar else []
        unclaimed = list(in_sentence)
        if role in _BRIDGES:
            logits = _bridged(logits, _BRIDGES[role], whole, starts, ends)
        for first, last in _runs(logits):
            start, end = int(starts[first]), int(ends[last])
            # Words may be followed by the same in figures, in brackets.
            reach = end + 2 * whole.startswith(" (", end) + 1
            touched = [one for one in in_sentence if one.start < reach and start < one.end]
            for mention in filter(unclaimed.__contains__, touched):
                unclaimed.remove(mention)
                marked = (starts < mention.end) & (ends > (mention.start if mention.start < end else start))
                logit = _sureness(logits[marked])
                words = whole[mention.start : mention.end]
                yield Candidate(role, row, mention.start - origin, mention.end - origin, words, logit, mention)
            if not touched:
                end += len(_ANNIVERSARY) * (role == Role.TERM and whole.startswith(_ANNIVERSARY, end))
                if role == Role.PARTY:
                    doubted = np.flatnonzero(logits[:first] <= LEAST_LOGIT).max(initial=0) + 1
                    start, end = start_of_name(whole, start, int(starts[doubted])), end_of_name(whole, start, end)
                start, end = _whole_words(whole, start, end)
                if start < end and (role not in _OWN_DATES or _PART_OF_A_DATE.search(whole, start, end)):
                    logit = _sureness(logits[first : last + 1])
                    yield Candidate(role, row, start - origin, end - origin, whole[start:end], logit)


def _bridged(logits: Floats, bridge: re.Pattern[str], text: str, starts: Integers, ends: Integers) -> Floats:
    """The encoder often wavers inside a long phrase, at a bracket or a small word."""
    sure = np.flatnonzero(logits > 0)
    for left, right in pairwise(sure.tolist()):
        is_one_text = np.isfinite(logits[left:right]).all()
        if right - left > 1 and is_one_text and bridge.fullmatch(text, ends[left], starts[right]):
            logits[left + 1 : right] = min(logits[left], logits[right])
    return logits


def _runs(logits: Floats) -> Iterator[tuple[int, int]]:
    """The first and last token of each phrase, the surest first."""
    left = logits.copy()
    while (peak := left[first := int(left.argmax())]) > LEAST_LOGIT:
        least, last = min(-0.5, peak - _BELOW_THE_PEAK), first
        while first and left[first - 1] > least:
            first -= 1
        while last + 1 < len(left) and left[last + 1] > least:
            last += 1
        yield first, last
        # A phrase's fringe is no further phrase.
        while first and -np.inf < left[first - 1] < left[first]:
            first -= 1
        while last + 1 < len(left) and -np.inf < left[last + 1] < left[last]:
            last += 1
        left[first : last + 1] = -np.inf


def _sureness(logits: Floats) -> float:
    """The mean of the surer half, since labels differ on where a phrase ends."""
    return float(np.sort(logits)[len(logits) // 2 :].mean()) if len(logits) else LEAST_LOGIT


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    while start and text[start - 1].isalnum() and text[start].isalnum():
        start -= 1
    while end < len(text) and text[end].isalnum() and text[end - 1].isalnum():
        end += 1
    words = text[start:end]
    start += len(words) - len(words.lstrip(' ,;:."-'))
    end -= len(words) - len(words.rstrip(' ,;:."-('))
    is_open = text.count("(", start, end) > text.count(")", start, end)
    if text.startswith(")" if is_open else ".", end) and (is_open or _ENDS_IN_A_DOT.search(text, start, end)):
        end += 1
    return start, end
