"""The catalogue of fields. The grid, exports, search, training and docs all read it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache


class Group(StrEnum):
    BASICS = "Basics"
    TERM = "Term and termination"
    TRANSFER = "Assignment and control"
    RESTRICTIONS = "Restrictions"
    COMMERCIAL = "Commercial terms"
    IP = "Intellectual property"
    RISK = "Liability and risk"
    DEADLINES = "Deadlines"  # worked out for today from other answers, and never stored
    TAUGHT = "Taught"  # the fields that a user teaches; the catalogue has none
    OWN = "Your columns"  # filled in by people, and never by a model


class ValueType(StrEnum):
    FLAG = "flag"  # yes or no; it has no values
    TEXT = "text"
    NAMES = "names"
    PLACES = "places"
    DATE = "date"  # YYYY-MM-DD or PERPETUAL
    DURATION = "duration"  # ISO 8601 or PERPETUAL
    SUM = "sum"  # such as "USD 24000"; one that a person typed may lack the currency
    CHOICE = "choice"  # one of the field's `choices`
    TAGS = "tags"


PERPETUAL = "perpetual"

# The fields that dates and deadlines are derived from.
PARTIES, AGREEMENT_DATE, EFFECTIVE_DATE = "parties", "agreement_date", "effective_date"
EXPIRATION_DATE, RENEWAL_TERM, AUTO_RENEWAL = "expiration_date", "renewal_term", "auto_renewal"
CURRENT_TERM_END, NEXT_NOTICE_DEADLINE = "current_term_end", "next_notice_deadline"
RENEWAL_NOTICE, CONVENIENCE = "notice_period_to_terminate_renewal", "termination_for_convenience"
CONTROL_EFFECT, CONTRACT_TYPE, AMENDMENT = "change_of_control_effect", "contract_type", "Amendment"

CONTRACT_TYPES = (
    "Affiliate", "Agency", "Amendment", "Co-branding", "Collaboration", "Consulting", "Data processing", "Development",
    "Distribution", "Employment", "Endorsement", "Franchise", "Hosting", "Intellectual property", "Joint filing",
    "Joint venture", "Lease", "License", "Loan", "Maintenance", "Manufacturing", "Marketing", "Non-compete",
    "Non-disclosure", "Outsourcing", "Purchase", "Reseller", "Services", "Software subscription", "Sponsorship",
    "Supply", "Transportation",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Field:
    id: str
    label: str
    group: Group
    question: str
    value_type: ValueType = ValueType.FLAG
    choices: tuple[str, ...] = ()

    @property
    def has_clauses(self) -> bool:
        """Whether it has answers of its own to verify."""
        return self.group not in (Group.OWN, Group.DEADLINES)


# In the order of the models' outputs.
CUAD_FIELDS = (
    Field("document_name", "Title", Group.BASICS, "What is the contract called?", ValueType.TEXT),
    Field("parties", "Parties", Group.BASICS, "Who is bound by it?", ValueType.NAMES),
    Field("agreement_date", "Agreement date", Group.BASICS, "What date does it bear?", ValueType.DATE),
    Field("governing_law", "Governing law", Group.BASICS, "Whose law governs it?", ValueType.PLACES),
    Field("effective_date", "Effective date", Group.TERM, "When does it take effect?", ValueType.DATE),
    Field("expiration_date", "Expiration date", Group.TERM, "When does the initial term end?", ValueType.DATE),
    Field("renewal_term", "Renewal term", Group.TERM, "How long does each renewal last?", ValueType.DURATION),
    Field(
        "notice_period_to_terminate_renewal",
        "Notice to stop renewal",
        Group.TERM,
        "How much notice stops a renewal?",
        ValueType.DURATION,
    ),
    Field(
        "termination_for_convenience", "Termination for convenience", Group.TERM, "May a party end it without cause?"
    ),
    Field(
        "post_termination_services",
        "Post-termination duties",
        Group.TERM,
        "Must a party still do something once it ends?",
    ),
    Field("anti_assignment", "Anti-assignment", Group.TRANSFER, "Does assigning it need consent or notice?"),
    Field(
        "change_of_control",
        "Change of control",
        Group.TRANSFER,
        "Does a merger or sale of a party need consent or notice, or let the other leave?",
    ),
    Field(
        "rofr_rofo_rofn",
        "Right of first refusal",
        Group.TRANSFER,
        "Has a party a right of first refusal, offer or negotiation?",
    ),
    Field(
        "third_party_beneficiary",
        "Third-party beneficiary",
        Group.TRANSFER,
        "Can someone who is not a party enforce it?",
    ),
    Field(
        "non_compete",
        "Non-compete",
        Group.RESTRICTIONS,
        "Is a party barred from competing, or from a market or territory?",
    ),
    Field("exclusivity", "Exclusivity", Group.RESTRICTIONS, "Must a party deal only with the other?"),
    Field(
        "no_solicit_of_customers",
        "No solicitation of customers",
        Group.RESTRICTIONS,
        "Is a party barred from approaching the other's customers?",
    ),
    Field(
        "no_solicit_of_employees",
        "No solicitation of employees",
        Group.RESTRICTIONS,
        "Is a party barred from recruiting the other's staff?",
    ),
    Field(
        "competitive_restriction_exception",
        "Exception to restrictions",
        Group.RESTRICTIONS,
        "Is there a carve-out from a non-compete, exclusivity or no-solicit?",
    ),
    Field(
        "non_disparagement",
        "Non-disparagement",
        Group.RESTRICTIONS,
        "Must a party refrain from speaking ill of the other?",
    ),
    Field(
        "most_favored_nation",
        "Most favored nation",
        Group.COMMERCIAL,
        "Does a party get any better terms that others are given?",
    ),
    Field(
        "revenue_profit_sharing",
        "Revenue or profit sharing",
        Group.COMMERCIAL,
        "Does a party pay a share of its revenue or profit?",
    ),
    Field(
        "price_restrictions",
        "Price restrictions",
        Group.COMMERCIAL,
        "Is a party limited in raising or lowering prices?",
    ),
    Field(
        "minimum_commitment",
        "Minimum commitment",
        Group.COMMERCIAL,
        "Must a party buy, pay or deliver a minimum amount?",
    ),
    Field(
        "volume_restriction",
        "Volume restriction",
        Group.COMMERCIAL,
        "Does use above a threshold cost more or need consent?",
    ),
    Field("audit_rights", "Audit rights", Group.COMMERCIAL, "May a party inspect the other's books or premises?"),
    Field(
        "ip_ownership_assignment",
        "IP assignment",
        Group.IP,
        "Does intellectual property pass from one party to the other?",
    ),
    Field("joint_ip_ownership", "Joint IP ownership", Group.IP, "Do the parties own intellectual property together?"),
    Field("license_grant", "License grant", Group.IP, "Does one party grant the other a license?"),
    Field("non_transferable_license", "Non-transferable license", Group.IP, "Is passing the license on restricted?"),
    Field(
        "affiliate_license_licensor",
        "License from affiliates",
        Group.IP,
        "Does the license cover rights of the licensor's affiliates?",
    ),
    Field(
        "affiliate_license_licensee",
        "License to affiliates",
        Group.IP,
        "Does the license extend to the licensee's affiliates?",
    ),
    Field("unlimited_all_you_can_eat_license", "Unlimited license", Group.IP, "Is there a license for unlimited use?"),
    Field(
        "irrevocable_or_perpetual_license",
        "Irrevocable or perpetual license",
        Group.IP,
        "Is a license irrevocable or without end?",
    ),
    Field("source_code_escrow", "Source code escrow", Group.IP, "Must source code be deposited with a third party?"),
    Field(
        "covenant_not_to_sue",
        "Covenant not to sue",
        Group.IP,
        "Is a party barred from contesting the other's rights or bringing a claim?",
    ),
    Field("cap_on_liability", "Cap on liability", Group.RISK, "Is liability limited in amount, kind or time?"),
    Field("uncapped_liability", "Uncapped liability", Group.RISK, "Is some liability left outside the limit?"),
    Field("liquidated_damages", "Liquidated damages", Group.RISK, "Is a fixed sum due on breach or termination?"),
    Field("warranty_duration", "Warranty duration", Group.RISK, "Does a warranty last a stated time?"),
    Field("insurance", "Insurance", Group.RISK, "Must a party carry insurance?"),
)

# What reviewers ask beyond CUAD, under the id of the field that they follow on screen.
_SHOWN_AFTER = {
    "document_name": (
        Field(
            "contract_type",
            "Contract type",
            Group.BASICS,
            "What kind of contract is it?",
            ValueType.TEXT,
            CONTRACT_TYPES,
        ),
    ),
    "parties": (Field("purpose", "Purpose", Group.BASICS, "What is it for?", ValueType.TEXT),),
    "agreement_date": (
        Field(
            "signature_status",
            "Signatures",
            Group.BASICS,
            "Has every party signed it?",
            ValueType.TEXT,
            ("Signed", "Partly signed", "Unsigned"),
        ),
    ),
    "governing_law": (
        Field("notice_address", "Notice address", Group.BASICS, "Where must notices be sent?", ValueType.TEXT),
    ),
    "expiration_date": (Field("auto_renewal", "Automatic renewal", Group.TERM, "Does it renew unless stopped?"),),
    "termination_for_convenience": (
        Field("convenience_holder", "Who may leave", Group.TERM, "Who may end it without cause?", ValueType.NAMES),
        Field(
            "convenience_notice",
            "Notice for convenience",
            Group.TERM,
            "How much notice ends it without cause?",
            ValueType.DURATION,
        ),
        Field("termination_for_cause", "Termination for cause", Group.TERM, "May a party end it for a breach?"),
    ),
    "anti_assignment": (
        Field(
            "assignment_consent",
            "Consent to assign",
            Group.TRANSFER,
            "Does assigning it take consent, only notice, or neither?",
            ValueType.TEXT,
            ("Consent required", "Notice only", "Freely assignable"),
        ),
        Field(
            "assignment_restricted_party",
            "Who needs consent to assign",
            Group.TRANSFER,
            "Who may not assign it freely?",
            ValueType.NAMES,
        ),
        Field(
            "assignment_exception_party",
            "Who has exceptions to assign",
            Group.TRANSFER,
            "Who may assign it to an affiliate or a successor without consent?",
            ValueType.NAMES,
        ),
    ),
    "change_of_control": (
        Field(
            "change_of_control_party",
            "Whose change of control",
            Group.TRANSFER,
            "Whose merger or sale counts?",
            ValueType.NAMES,
        ),
        Field(
            "change_of_control_effect",
            "Effect of change of control",
            Group.TRANSFER,
            "Does it need consent or notice, or let the other leave?",
            ValueType.TEXT,
            ("Consent", "Notice", "Termination"),
        ),
    ),
    "exclusivity": (
        Field(
            "exclusivity_bound_party",
            "Who is bound to exclusivity",
            Group.RESTRICTIONS,
            "Who must deal only with the other?",
            ValueType.NAMES,
        ),
    ),
    "non_disparagement": (
        Field("confidentiality", "Confidentiality", Group.RESTRICTIONS, "Must a party keep information secret?"),
        Field("data_protection", "Data protection", Group.RESTRICTIONS, "Has a party duties about personal data?"),
        Field(
            "annual_fees",
            "Annual fees",
            Group.COMMERCIAL,
            "What are the fixed recurring charges for the first full year?",
            ValueType.SUM,
        ),
        Field(
            "contract_value",
            "Contract value",
            Group.COMMERCIAL,
            "What total or not-to-exceed sum does it state?",
            ValueType.SUM,
        ),
        Field("payment_terms", "Payment terms", Group.COMMERCIAL, "How soon is payment due?", ValueType.DURATION),
    ),
    "cap_on_liability": (
        Field("liability_cap", "Liability cap amount", Group.RISK, "What is the most a party can owe?", ValueType.TEXT),
        Field(
            "liability_cap_amount", "Cap as a sum", Group.RISK, "What fixed sum caps general liability?", ValueType.SUM
        ),
        Field(
            "liability_cap_months",
            "Cap in months of fees",
            Group.RISK,
            "How many months of fees cap general liability?",
            ValueType.DURATION,
        ),
        Field(
            "liability_cap_party", "Whom the cap protects", Group.RISK, "Whose liability is capped?", ValueType.NAMES
        ),
    ),
    "uncapped_liability": (
        Field("indemnity", "Indemnity", Group.RISK, "Must a party make good the other's losses?"),
        Field(
            "indemnifying_party",
            "Who indemnifies",
            Group.RISK,
            "Who must make good the other's losses?",
            ValueType.NAMES,
        ),
    ),
    "insurance": (
        Field("force_majeure", "Force majeure", Group.RISK, "Do events beyond a party's control excuse it?"),
        Field("dispute_resolution", "Dispute resolution", Group.RISK, "How and where are disputes settled?"),
    ),
}
FIELDS = tuple(field for known in CUAD_FIELDS for field in (known, *_SHOWN_AFTER.get(known.id, ())))
FIELDS_BY_ID = {field.id: field for field in FIELDS}

DEADLINE_FIELDS = (
    Field(CURRENT_TERM_END, "Current term ends", Group.DEADLINES, "When does the current term end?", ValueType.DATE),
    Field(
        NEXT_NOTICE_DEADLINE,
        "Next notice deadline",
        Group.DEADLINES,
        "What is the next last day for the notice that stops a renewal?",
        ValueType.DATE,
    ),
)
# A doubt in one of these, or in a taught field, puts a contract under Needs review.
KEY_FIELDS = (
    *(PARTIES, AGREEMENT_DATE, EXPIRATION_DATE, RENEWAL_TERM, RENEWAL_NOTICE, "governing_law", CONVENIENCE),
    *("anti_assignment", "change_of_control", "exclusivity", "cap_on_liability"),
)


@lru_cache(maxsize=1024)  # each filter of a query is looked up among all the labels
def slug(label: str) -> str:
    """A label in the form of an id."""
    return "_".join(re.findall("[a-z0-9]+", label.lower()))
