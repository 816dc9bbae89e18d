"""How the standard clauses are worded. Weights are log odds, and a passing mention stays under zero."""

import re
from typing import NamedTuple

from lexdesk.answers.terms.passages import Cues


class Topic(NamedTuple):
    field_id: str
    words: str  # between bars; only sentences with one of them are read
    heading: re.Pattern[str]
    wording: Cues


_BINDS = r"\b(?:shall|will|must|agrees?|undertakes?|covenants?|hereby|required to|obligated to)\b"
_DEFINES = r"\"(?: \w+)? (?:means|shall mean|has the meaning|shall have the meaning|includes)|\bsurviv|meanings"

_INDEMNITY = Topic(
    "indemnity",
    "indemni|harmless|defend",
    re.compile(r"indemni|hold harmless"),
    Cues(
        {
            rf"{_BINDS}[^;]{{0,110}}?\b(?:indemnify|be indemnified|(?:hold|save|keep)s? [^;]{{0,200}}?"
            r"(?:harmless|indemnified))|\bindemnifies\b": 4.5,
            r"\bdefend\b[^;]{0,300}?\b(?:claim|action|suit)": 1.5,
            r"\bdefend\b[^;]{0,400}?\bpay\b[^;]{0,100}?(?:damages|award|settlement|judgment)": 1.5,
            r"against|from (?:any|all)": 1.5,
            r"losses|damages|liabilit|claims": 0.7,
            r"(?:not|no obligation|no event|nothing)\b[^;]{0,50}indemnify"
            r"|indemnifying party (?:shall|will|may) (?!indemn|defend|hold)": -3.0,
            _DEFINES: -3.0,
        }
    ),
)

_SECRET = r"(?:confidential|proprietary information|trade secrets?|non-?public information|evaluation material)"
_TELLS = r"\b(?:disclos(?:e|ed|ing)|divulged?|reveal(?:ed)?)\b"
_CONFIDENTIALITY = Topic(
    "confidentiality",
    "confiden|secrec|secret |secrets|disclose|divulge",
    re.compile(r"confiden|non-? ?disclosure|secre[ct]\b|secrecy|proprietary information"),
    Cues(
        {
            r"\b(?:keep|kept|hold|held|maintain|maintained|treat|treated|retain|remain|preserve|protect|safeguard"
            r"|receive|observe|observance)s?\b[^;]{0,260}?\b(?:in (?:\w+ ){0,2}confidence|secret\b|secrecy"
            r"|confidential(?:ly)?\b(?! (?:info|mat|treat))|confidentiality (?:of|there|in|with))"
            rf"|\b(?:not|neither|no|never|refrain from)\b[^;]{{0,160}}?{_TELLS}[^;]{{0,200}}?"
            rf"(?:{_SECRET}|terms of this|information)|{_SECRET}[^;]{{0,200}}?\b(?:not|never)\b[^;]{{0,40}}?{_TELLS}"
            r"|\buse\b[^;]{0,40}confidential information[^;]{0,30}\b(?:only|solely|except|other than)\b"
            r"|\b(?:protect|safeguard)\b[^;]{0,50}confidential information": 4.5,
            _BINDS: 1.0,
            r"confidential information|third part": 0.7,
            r"securities and exchange commission|confidential treatment|omitted|redacted|competitive harm": -6.0,
            r"arbitrat|mediat|\baudit|password|(?:shall|does|do|will) not (?:apply|include)|nothing"
            r"|no obligation|free of any": -3.0,
            _DEFINES: -3.0,
        }
    ),
)

_FORCE_MAJEURE = Topic(
    "force_majeure",
    "majeure|of god|beyond|outside|earthquake|not within",
    re.compile(r"majeure|acts? of god|excus\w+ (?:delay|perf|non)|beyond|uncontrollable|unforeseen"),
    Cues(
        {
            r"force majeure|acts? of god|(?:beyond|outside|not within) (?:of )?(?:\S+ ){0,5}?control": 2.5,
            r"\b(?:not|neither|no)\b[^;]{0,90}?\b(?:liable|responsible|liability|in (?:breach|default)|deemed"
            r"|constitute|considered)|excused|suspended|relieved|exempt|extended|released|\bexcuse\b": 2.5,
            r"delay|fail(?:ure|s)? (?:\w+ ){0,3}perform|prevent|unable|non-?performance|cannot perform": 1.2,
            r"\b(?:fires?|floods?|wars?|strikes?|riots?|earthquakes?)\b": 1.0,
            r"insurance|other than|except (?:for|due|in|as a)": -1.5,
            _DEFINES: -1.0,
        }
    ),
)

_DISPUTE_RESOLUTION = Topic(
    "dispute_resolution",
    "arbitra| mediat|court| venue|dispute|exclusive jurisdiction|the jurisdiction|forum|lawsuit|litigat",
    re.compile(r"arbitrat|dispute|\bmediation|\bvenue|jurisdiction|\bforum|escalat"),
    Cues(
        {
            r"\b(?:settled|resolved|determined|decided|submit(?:ted)?|refer(?:red)?|subject to|resolve|settle|proceed"
            r"|resort|seek|present)\b[^;]{0,90}?"
            r"\b(?:arbitration|mediation|(?:by|to) (?:\w+ ){1,3}(?:arbitrators?|mediator))\b"
            r"|\bto (?:arbitrate|mediate)|exclusive (?:jurisdiction|venue|forum)"
            r"|\b(?:submits?|submitted|consents?|attorns?|subject|agrees?)\b[^;]{0,70}?\b(?:jurisdiction|venue)\b"
            r"[^;]{0,90}?(?:courts?|county|state of)|\bto (?:the )?(?:personal )?jurisdiction (?:and venue )?in\b"
            r"|courts?\b[^;]{0,160}?\b(?:have|has|be) (?:the )?(?:\S+ ){0,3}(?:jurisdiction|venue|forum)"
            r"|\bvenue\b[^;]{0,160}?\b(?:be|lie|lies|is|in)\b[^;]{0,80}(?:courts?|county)"
            r"|\bbe (?:\w+ ){0,3}(?:brought|litigated|instituted|initiated|commenced|filed|heard|tried|resolved"
            r"|adjudicated|submitted|decided|settled|determined)\b[^;]{0,110}?"
            r"\b(?:courts?\b(?! of competent jurisdiction[,.])|county, |proceedings in the state of)"
            r"|\b(?:submit|bring|file|refer)\b[^;]{0,60}?(?:dispute|suit|action|it)\b[^;]{0,60}?\bcourts?\b"
            r"|\bdisputes?\b[^;]{0,250}?\b(?:referred|escalated|escalate|refer|submitted) [^;]{0,50}?"
            r"(?:officers?|executives?|management|president|ceos?)": 5.0,
            r"dispute|controvers|(?:action|suit|proceeding|claim)s? (?:\w+ ){0,3}(?:arising|relat|under|to enf)": 1.2,
            r"\bdisputes?\b[^;]{0,250}(?:negotiat|amicabl|consultation)|(?:negotiat|amicabl)[^;]{0,80}\bdisputes?": 2.2,
            r"invalid|unenforceable|illegal|insolven|\bpending\b[^;]{0,80}threatened|in violation of|indemnif"
            r"|invoice|undisputed": -3.0,
            _DEFINES: -3.0,
        }
    ),
)

_ENDS = (
    r"\b(?:terminat(?:e|ed|ing)|cancel(?:l?ed|l?ing)?|rescind|end (?:this|the) (?:agreement|contract|lease)"
    r"|(?:notice|right) of termination)\b"
)
_TERMINATION_FOR_CAUSE = Topic(
    "termination_for_cause",
    "terminat|terminab|cancel|rescind| end th",
    re.compile(r"(?<!without )\bcause|breach|default|insolven|bankrupt"),
    Cues(
        {
            rf"\b(?:may|can|right|entitled|option|elect|power)\b[^;]{{0,170}}?{_ENDS}|terminable"
            r"|\b(?:shall|will) (?:\w+ly )?(?:be |operate to )?terminated?\b|(?:grounds|cause) for termination": 2.0,
            r"breach|default|(?:for|with) (?:good |just )?cause|\bfail(?:s|ure|ed)?\b|insolven|bankrupt|violat"
            r"|misconduct|non-?performance|not (?:compl|perform|pay)": 3.0,
            r"material(?:ly)? (?:breach|default)|\b(?:un)?cured?\b|remed(?:y|ied)\b|for cause": 1.0,
            r"(?:terminat\w+|cancel\w*|end) (?:this|the) (?:\w+ )?(?:agreement|contract|lease|term)"
            r"|(?:agreement|contract|lease) (?:may|shall|will|can)": 0.7,
            r"\b(?:may|right to|entitled to) (?:\w+ly )?terminate\b[^;]*\b(?:if|when|should|event|following)\b": 0.7,
            r"force majeure|without cause|convenience|^(?:upon|on|after|following) (?:\w+ )?(?:termination|expir)"
            r"|(?:if|event) (?:that )?this agreement is terminated|insurance|waiver|\bnot (?:\w+ )?terminate": -2.0,
            _DEFINES: -3.0,
        }
    ),
)

_DATA_PROTECTION = Topic(
    "data_protection",
    "privacy|personal data|personal info|personally ident|personally-ident|data protection|gdpr|hipaa|ccpa|gramm-"
    "|protected health|cardholder|user data|customer data",
    re.compile(r"privacy|data (?:protection|security|processing)|personal (?:data|information)|hipaa|gdpr|user data"),
    Cues(
        {
            r"personal(?:ly)?[- ](?:data|information|identifi)|protected health|patient (?:information|data|records)"
            r"|cardholder data|privacy (?:polic|statement|notice|guidelines)|\bgdpr|hipaa|\bccpa|gramm-"
            r"|(?:privacy|data protection)(?:,? \w+){0,4}? (?:laws?|legislation|act|regulations?|rules|directive)"
            r"|(?:laws?|regulations?)\b[^;]{0,70}(?:privacy|data protection)": 2.7,
            r"personal(?:ly)?[- ](?:data|information|identifi)|protected health|(?:user|customer) data": 0.6,
            _BINDS: 1.0,
            r"\bcompl(?:y|ies|iance)|in accordance with|\bprocess|safeguard|\bprotects?\b|measures|abide|adhere"
            r"|(?:not|neither) (?:\w+ ){0,3}(?:use|disclose|sell|share|transfer)|\bnotify|maintain": 1.5,
            r"rights? (?:of|to) (?:privacy|publicity)|invasion|defam|indemnif|libel|exclusivity": -3.0,
            r"(?:including|subject to|except)\b[^;]{0,90}(?:privacy|data protection)": -0.9,
            _DEFINES: -3.0,
        }
    ),
)

# In the order of the model's outputs.
TOPICS = (_INDEMNITY, _CONFIDENTIALITY, _FORCE_MAJEURE, _DISPUTE_RESOLUTION, _TERMINATION_FOR_CAUSE, _DATA_PROTECTION)
