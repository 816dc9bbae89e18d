"""The six yes/no fields that CUAD has no labels for. A passing mention is not a clause."""

import re
from typing import NamedTuple

from lexdesk.answers.terms.passages import Contract, Cues, Passage, Reading
from lexdesk.core.answer import Answer


class Topic(NamedTuple):
    field_id: str
    words: tuple[str, ...]  # only sentences with one of these are read
    heading: re.Pattern[str]
    wording: Cues


_BINDS = r"\b(?:shall|will|must|agrees?|undertakes?|covenants?|hereby|required to|obligated to)\b"
_DEFINES = (-3.0, r"\"(?: \w+)? (?:means|shall mean|has the meaning|shall have the meaning|includes)|\bsurviv")
_SECRET = (
    r"(?:confidential|proprietary information|trade secrets?|non-?public information|evaluation material|secrets?\b)"
)
_EVENTS = r"force majeure|acts? of god|(?:beyond|outside|not within) (?:of )?(?:\S+ ){0,5}?control"
_PERSONAL = (
    r"personal(?:ly)?[- ](?:data|information|identifi)|protected health|patient (?:information|data|records)|cardholder data"
    r"|personal (?:\w+ ){1,2}(?:data|information)|\bpii\b"
)
_PRIVACY_LAW = (
    r"(?:privacy|data protection|data security)(?:,? \w+){0,4}? (?:laws?|legislation|act|regulations?|rules|directive|requirements|obligations)"
    r"|(?:laws?|regulations?)\b[^;]{0,50}(?:to|on|governing|protecting|concerning|regarding) (?:the )?(?:\w+ )?(?:privacy|data protection)|\bgdpr|hipaa|\bccpa|gramm|regulation s-p"
)
_ENDS = r"\b(?:terminate|terminated|terminable|cancel|cancell?ed|rescind|end (?:this|the) (?:agreement|contract)|notice of termination|right of termination|grounds for termination)\b"
_CAUSE = r"breach|default|(?<!without )(?<!without good )\bcause\b(?<=for cause)|\bfail(?:s|ure|ed)?\b|insolven|bankrupt|violat|misconduct|non-?performance|not compl"

TOPICS = (
    Topic(
        "indemnity",
        ("indemni", "harmless"),
        re.compile(r"indemni|hold harmless"),
        Cues(
            (
                4.5,
                rf"{_BINDS}[^;]{{0,110}}?\b(?:indemnify|indemnifies|be indemnified|(?:hold|save|keep)s? [^;]{{0,200}}?(?:harmless|indemnified))|\bindemnifies\b",
            ),
            (1.5, r"against|from (?:any|all)"),
            (0.7, r"losses|damages|liabilit|claims"),
            (
                -2.0,
                r"(?:not|no obligation|nothing)\b[^;,]{0,30}indemnif|indemnifying party (?:shall|will|may) (?!indemn|defend|hold)",
            ),
            _DEFINES,
        ),
    ),
    Topic(
        "confidentiality",
        ("confiden", "secre", "disclose", "divulge"),
        re.compile(r"confiden|non-? ?disclosure|secre|proprietary information"),
        Cues(
            (
                4.5,
                r"\b(?:keep|kept|hold|held|maintain|maintained|treat|treated|retain|remain|preserve|protect|safeguard|receive)s?\b[^;]{0,170}?\b(?:in (?:\w+ ){0,2}confidence|confidential(?:ly)?\b(?! (?:info|mat|treat))|secret\b|confidentiality of|secrecy)"
                rf"|\b(?:not|neither|no|never|refrain from)\b[^;]{{0,130}}?\b(?:disclos(?:e|ed|ing)|divulged?|reveal(?:ed)?)\b[^;]{{0,200}}?(?:{_SECRET}|terms of this|information)"
                rf"|{_SECRET}[^;]{{0,200}}?\b(?:not|never)\b[^;]{{0,40}}?\b(?:disclosed?|divulged?|reveal(?:ed)?)\b|\b(?:protect|safeguard)\b[^;]{{0,50}}confidential information",
            ),
            (1.0, _BINDS),
            (0.7, r"confidential information|third part"),
            (-6.0, r"securities and exchange|confidential treatment|omitted|redacted|competitive harm"),
            (-2.5, r"arbitrat|mediat|\baudit|accountant|password|(?:shall|does|do|will) not (?:apply|include)|nothing"),
            _DEFINES,
        ),
    ),
    Topic(
        "force_majeure",
        ("majeure", "of god", "beyond", "outside", "earthquake", "not within"),
        re.compile(r"majeure|acts? of god|excus\w+ (?:delay|perf|non)|beyond|uncontrollable|unforeseen"),
        Cues(
            (2.5, _EVENTS),
            (
                2.5,
                r"\b(?:not|neither|no)\b[^;]{0,90}?\b(?:liable|responsible|liability|in (?:breach|default)|deemed|constitute|considered)|excused|suspended|relieved|exempt|extended|released",
            ),
            (1.2, r"delay|fail(?:ure|s)? (?:\w+ ){0,3}perform|prevent|unable|non-?performance|cannot perform"),
            (1.0, r"\b(?:fires?|floods?|wars?|strikes?|riots?|earthquakes?)\b"),
            (-1.5, r"insurance|other than|except (?:for|due|in|as a)"),
            (-1.0, _DEFINES[1]),
        ),
    ),
    Topic(
        "dispute_resolution",
        ("arbitra", "mediat", "court", "venue", "dispute", "exclusive jurisdiction", "forum"),
        re.compile(r"arbitrat|dispute|\bmediation|\bvenue|jurisdiction|\bforum|escalat"),
        Cues(
            (
                5.0,
                r"\b(?:settled|resolved|determined|decided|submit(?:ted)?|refer(?:red)?|subject|resolve|settle|proceed|resort)\b[^;]{0,90}?\b(?:arbitration|mediation|arbitrators?|mediator)\b|\bto (?:arbitrate|mediate)"
                r"|\b(?:submits?|submitted|consents?|attorns?|subject|agrees?)\b[^;]{0,70}?\b(?:jurisdiction|venue)\b[^;]{0,90}?(?:courts?|county|state of)"
                r"|courts?\b[^;]{0,160}?\b(?:have|has|be) (?:the )?(?:\S+ ){0,3}(?:jurisdiction|venue|forum)|\bvenue\b[^;]{0,160}?\b(?:be|lie|lies|is|in)\b[^;]{0,80}(?:courts?|county)|exclusive (?:jurisdiction|venue|forum)"
                r"|\b(?:brought|litigated|instituted|commenced|filed|heard|tried|resolved|adjudicated|submitted|submit|decided|settled|determined|lawsuit|suit)\b[^;]{0,60}?\b(?:in|before|by|to|with|at)\b (?!a court|any court|such court|court)[^;]{0,70}?\bcourts?\b(?! of competent jurisdiction[,.])"
                r"|\bdisputes?\b[^;]{0,250}?\b(?:referred|escalated|escalate|refer|submitted) [^;]{0,50}?(?:officers?|executives?|management|president|ceos?)",
            ),
            (
                1.2,
                r"dispute|controvers|(?:action|suit|proceeding|claim)s? (?:\w+ ){0,3}(?:arising|relat|under|to enforce)",
            ),
            (
                2.2,
                r"\bdisputes?\b[^;]{0,250}(?:negotiat|amicabl|consultation|good faith)|(?:negotiat|amicabl|good faith)[^;]{0,80}\bdisputes?\b",
            ),
            (
                -3.0,
                r"(?:invalid|unenforceable|illegal)|bankruptcy|insolven|no (?:\w+ ){0,2}(?:action|suit|litigation)s?,? [^;]{0,90}pending|indemnif|invoice",
            ),
            _DEFINES,
        ),
    ),
    Topic(
        "termination_for_cause",
        ("terminat", "terminab", "cancel", "rescind", "end this", "end the"),
        re.compile(r"(?<!without )\bcause|breach|default|insolven|bankrupt"),
        Cues(
            (
                2.5,
                rf"\b(?:may|can|right|entitled|option|elect|power)\b[^;]{{0,170}}?{_ENDS}|\b(?:shall|will) (?:\w+ly )?(?:be )?terminated?\b|terminable|grounds for termination",
            ),
            (2.5, _CAUSE),
            (1.0, r"material(?:ly)? (?:breach|default)|\bcured?\b|remed(?:y|ied)\b|for cause"),
            (
                0.7,
                r"(?:terminate|cancel|end) (?:this|the) (?:\w+ )?(?:agreement|contract|lease)|(?:agreement|contract) (?:may|shall|will|can)",
            ),
            (
                -2.0,
                r"force majeure|without cause|convenience|^(?:upon|on|after|following) (?:\w+ )?(?:termination|expir)|(?:if|event) (?:that )?this agreement is terminated|insurance",
            ),
            _DEFINES,
        ),
    ),
    Topic(
        "data_protection",
        (
            "privacy",
            "personal d",
            "personal i",
            "personally i",
            "personally-i",
            "data protection",
            "gdpr",
            "hipaa",
            "protected health",
            "ccpa",
            "gramm-",
            "cardholder",
            "user data",
            "customer data",
        ),
        re.compile(
            r"privacy|data (?:protection|security|processing)|personal (?:data|information)|hipaa|gdpr|user data|customer data"
        ),
        Cues(
            (3.0, f"{_PERSONAL}|{_PRIVACY_LAW}|privacy (?:polic|statement|notice|guidelines)"),
            (1.0, _BINDS),
            (
                1.5,
                r"\bcompl(?:y|ies|iance)|in accordance with|\bprocess|safeguard|\bprotect\b|measures|not (?:\w+ ){0,3}(?:use|disclose|sell|share|transfer)|abide|adhere|\bnotify",
            ),
            (-3.0, r"rights? (?:of|to) (?:privacy|publicity)|invasion|defam|indemnif|libel|exclusivity"),
            _DEFINES,
        ),
    ),
)
_PRIOR = -4.5
_UNDER_HEADING = 1.8


def topic_answers(contract: Contract) -> dict[str, Answer]:
    return {
        topic.field_id: contract.answer(
            Reading(one.place, rule_odds(contract, topic, one)) for one in contract.passages_with(*topic.words)
        )
        for topic in TOPICS
    }


def rule_odds(contract: Contract, topic: Topic, passage: Passage) -> float:
    text = " ".join([passage.whole, *(item.text[:200] for item in contract.items_of(passage)[:5])])
    return (
        _PRIOR
        + topic.wording(text)
        + _UNDER_HEADING * bool(topic.heading.search(passage.headings))
        - contract.is_attached(passage.place)
    )
