"""Rules, and the TOML file in which a playbook is shared."""

import tomllib
from collections import Counter
from collections.abc import Collection
from dataclasses import asdict, dataclass
from difflib import get_close_matches
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

import tomli_w

from lexdesk.core.decoding import decoded
from lexdesk.core.errors import LexDeskError
from lexdesk.core.paths import RESOURCES
from lexdesk.store.typed import one_line

SUFFIX = ".toml"
MOST_RULES = 500
_MOST_BYTES = 1_000_000
_STARTERS = ("Buying", "Selling", "NDAs", "Due diligence")
_RULE_KEYS = ("name", "when", "require", "severity", "advice")


class PlaybookError(LexDeskError):
    """A playbook that can't be used as it stands. The message names the rule."""


class Severity(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


@dataclass(frozen=True, slots=True)
class Rule:
    """`require` and `when` are searches. Without `when`, it applies to every contract."""

    name: str
    require: str
    when: str = ""
    severity: Severity = Severity.MEDIUM
    advice: str = ""


@dataclass(frozen=True, slots=True)
class Playbook:
    name: str
    rules: tuple[Rule, ...] = ()
    description: str = ""

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise PlaybookError("A playbook needs a name.")
        if len(self.rules) > MOST_RULES:
            raise PlaybookError(f"A playbook can have {MOST_RULES} rules at most.")
        for name, count in Counter(rule.name for rule in self.rules).items():
            if not name.strip():
                raise PlaybookError("A rule needs a name.")
            if count > 1:
                raise PlaybookError(f"Two rules are called “{name}”. Give each its own name.")

    def rule(self, name: str) -> Rule:
        for rule in self.rules:
            if rule.name == name:
                return rule
        raise PlaybookError(f"{self.name} has no rule called “{name}”.{_hint(name, [one.name for one in self.rules])}")


@cache
def starters() -> tuple[Playbook, ...]:
    return tuple(read_playbook(RESOURCES / "playbooks" / f"{name}{SUFFIX}") for name in _STARTERS)


def read_playbook(path: Path) -> Playbook:
    """A playbook with no name of its own takes the file's name."""
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise PlaybookError(f"The playbook {path} can't be read: {error.strerror}.") from error
    if len(content) > _MOST_BYTES or (text := decoded(content)) is None:
        raise PlaybookError(f"{path.name} is not a playbook. That is a plain text file in TOML, of 1 MB at most.")
    try:
        playbook = from_toml(text, path.stem)
    except PlaybookError as error:
        raise PlaybookError(f"{path.name}: {error}") from None
    if not playbook.rules:
        raise PlaybookError(f"{path.name} has no rules. Each begins with a line that reads [[rule]].")
    return playbook


def from_toml(text: str, name: str) -> Playbook:
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        quotes = "Put each value in straight quotes, and one that has \"quotes\" of its own in 'single' ones."
        raise PlaybookError(f"It is not valid TOML: {error}. {quotes}") from None
    rules = table.pop("rule", [])
    if not (isinstance(rules, list) and all(isinstance(one, dict) for one in rules)):
        raise PlaybookError("Each rule begins with a line that reads [[rule]], in double brackets.")
    about = _texts(table, ("name", "description", "rule"), "The playbook")
    parsed = tuple(_rule(number, one) for number, one in enumerate(rules, 1))
    return Playbook(about.get("name") or name, parsed, about.get("description", ""))


def to_toml(playbook: Playbook) -> str:
    tables = [{"name": playbook.name, "description": playbook.description}]
    tables += [{key: asdict(rule)[key] for key in _RULE_KEYS} for rule in playbook.rules]
    return "\n[[rule]]\n".join(
        tomli_w.dumps({key: one_line(text) for key, text in one.items() if text}) for one in tables
    )


def _rule(number: int, table: dict[str, Any]) -> Rule:
    subject = f"The rule “{table['name']}”" if table.get("name") else f"Rule {number}"
    given = _texts(table, _RULE_KEYS, subject)
    for key in ("name", "require"):
        if not given.get(key):
            raise PlaybookError(f"{subject} has no “{key}”.")
    severity = given.get("severity", "").lower() or Severity.MEDIUM
    if severity not in tuple(Severity):
        raise PlaybookError(f"{subject} has the severity “{given['severity']}”. Write high, medium or low.")
    return Rule(given["name"], given["require"], given.get("when", ""), Severity(severity), given.get("advice", ""))


def _texts(table: dict[str, Any], keys: Collection[str], subject: str) -> dict[str, str]:
    for key, value in table.items():
        if key not in keys:
            raise PlaybookError(f"{subject} has an unknown key, “{key}”.{_hint(key, keys)}")
        if not isinstance(value, str):
            raise PlaybookError(f"{subject} needs text in quotes for “{key}”.")
    return {key: one_line(value) for key, value in table.items()}


def _hint(name: str, known: Collection[str]) -> str:
    return "".join(f" Did you mean “{one}”?" for one in get_close_matches(name.lower(), known, 1))
