"""The kind of contract: from its title, or else from the words that it uses most."""

import re
from typing import NamedTuple

from lexdesk.core.answer import Answer, Status
from lexdesk.extraction.contract import Contract
from lexdesk.extraction.statement import details_of

AMENDMENT = "Amendment"
SERVICES = "Services"
_CHARACTERS_READ = 15_000
_LEAST_MENTIONS = 4
_CLEAR_LEAD = 2.5  # times the mentions of the runner-up


class Kind(NamedTuple):
    name: str
    in_title: str  # a pattern
    in_body: str  # words, between bars


# Of two kinds in one title, the earlier here is the more telling.
KINDS = (
    Kind("Joint filing", r"joint filing|\b13[dg]\b", "schedule 13|jointly file|joint filing|rule 13d"),
    Kind(
        "Data processing",
        r"data (?:processing|protection|sharing|transfer|privacy|use)|\b(?:dpa|baa)\b|business associate",
        "data subject|subprocessor|sub-processor|business associate|covered entity",
    ),
    Kind("Joint venture", r"joint[- ]venture|\bjv\b", "joint venturer|the joint venture"),
    Kind("Franchise", r"franchis", "franchisee|franchisor"),
    Kind("Co-branding", r"co-? ?brand", "co-brand|cobrand"),
    Kind("Outsourcing", r"outsourc", "outsourc"),
    Kind("Endorsement", r"endorsement|ambassador|spokes|influencer", "endorser|endorsed product|likeness|athlete"),
    Kind("Sponsorship", r"sponsorship|\bsponsor\b|naming rights", "sponsorship|the sponsor"),
    Kind("Affiliate", r"\baffiliat", "affiliate program|affiliate site|affiliate link"),
    Kind("Reseller", r"resell|\bresale|\bvar\b|channel partner", "reseller"),
    Kind(
        "Employment", r"employment|offer letter|letter of appointment", "your employment|salary|the executive|employer"
    ),
    Kind("Consulting", r"consult|advisor", "the consultant|consultant shall|consultant will|consulting services"),
    Kind("Transportation", r"transport|carriage|freight|haulage|logistics|shipping|charter ?party", "shipper|carrier"),
    Kind("Lease", r"\b(?:sub)?lease\b|tenancy|\brental\b", "tenant|landlord|lessee|lessor"),
    Kind("Loan", r"\bloan\b|\bcredit (?:agreement|facility)|promissory|facilit(?:y|ies) agreement", "borrower|lender"),
    Kind(
        "Software subscription",
        r"\bsaas\b|(?:software|platform)[- ]as[- ]a[- ]service|\bcloud\b|(?:master|software|services?) subscription"
        r"|subscription (?:services?|terms|and)",
        "authorized user|subscription term|subscription fee|subscription service|saas|cloud service",
    ),
    Kind("Hosting", r"hosting|co-?location", "hosting"),
    Kind("Manufacturing", r"manufactur|co-?pack|\btolling", "manufacturer shall|manufacturing services"),
    Kind("License", r"licen[cs](?:e|ing)|\beula\b", "licensee|licensor"),
    Kind("Distribution", r"distribut|\bdealer(?:ship)? (?:agreement|contract)", "distributor"),
    Kind("Supply", r"\bsupply\b(?! of services)|\bsupplier\b|offtake", "the supplier|supply of|shall supply|forecast"),
    Kind("Development", r"develop", "developer|development plan|development program|development services"),
    Kind(
        "Collaboration",
        r"collaborat|alliance|co-?operation|teaming|strategic partner|\bresearch\b",
        "collaboration|alliance|the cooperation",
    ),
    Kind("Maintenance", r"maintenance|\bsupport\b", "maintenance services|support services|maintenance fee"),
    Kind("Agency", r"\bagency (?:agreement|contract)|\bagent (?:agreement|contract)|sales representative", "the agent"),
    Kind("Marketing", r"marketing|promotion|advertis|referral", "promotion|marketing services|advertising services"),
    Kind("Non-compete", r"non-? ?compet|not to compete|restrictive covenant", "not to compete|restricted period"),
    Kind(
        "Non-disclosure",
        r"non-? ?disclosure|confidentiality|\b[mc]?nda\b|\bcda\b|secrecy"
        r"|(?:confidential|proprietary) (?:disclosure|information)",
        "evaluation material|possible transaction|potential transaction|the purpose",
    ),
    Kind(
        "Intellectual property",
        r"intellectual property|\bip\b|(?:patent|trade ?mark|copyright|inventions?) (?:assignment|transfer)",
        "assignor|assigned patents|assigned marks",
    ),
    Kind("Purchase", r"purchase|\bsales?\b|procurement", "buyer|purchaser|purchase price"),
    Kind(
        SERVICES,
        r"servic(?:es?|ing)\b|\bmsa\b|statement of work|contractor|engagement letter|management agreement",
        "the services|service provider|the contractor|statement of work",
    ),
)
_TITLES = [(kind.name, re.compile(kind.in_title)) for kind in KINDS]
_AMENDS = re.compile(
    r"\bamend(?:ment|ing)\b(?! and restatement)|\baddendum\b|\bvariation\b|\bmodification\b|change order"
)
# A title can be too modest: a director's "service agreement" is employment, and a secrecy clause comes with most kinds.
_HIDES_UNDER = {SERVICES: ("Employment", "Software subscription")}
_PLAINLY_SO = 12  # mentions


def contract_type(contract: Contract) -> Answer:
    title = contract.answer("document_name")
    name = " ".join(title.values).lower()
    named = [kind for kind, pattern in _TITLES if pattern.search(name)]
    evidence = title.evidence[:1] if name else (contract.sentence_evidence(contract.parts.opening, 0.5),)
    start = contract.sentences[contract.parts.start].spans[0].start
    text = contract.document.text[start : start + _CHARACTERS_READ].replace("\n", " ").lower()
    mentions = {kind.name: sum(map(text.count, kind.in_body.split("|"))) for kind in KINDS}
    if _AMENDS.search(name) and named[:1] != ["Data processing"]:
        return Answer(title.status, (AMENDMENT,), evidence, details_of(amends=", ".join(named)))
    if named:
        hidden = [kind for kind in _HIDES_UNDER.get(named[0], ()) if mentions[kind] >= _PLAINLY_SO]
        first, *others = hidden[:1] + named
        return Answer(title.status, (first,), evidence, details_of(also=", ".join(others)))
    if text.count("confidential") > 2 * text.count("pay") + len(text) / 800:
        mentions["Non-disclosure"] += text.count("confidential")
    first, second, *_ = sorted(mentions, key=lambda kind: -mentions[kind])
    if mentions[first] < _LEAST_MENTIONS:
        return Answer(Status.NOT_FOUND)
    is_clear = mentions[first] >= max(_PLAINLY_SO, _CLEAR_LEAD * mentions[second])
    details = {"basis": "the wording, as the title names no kind"}
    return Answer(Status.FOUND if is_clear else Status.POSSIBLE, (first,), evidence, details)
