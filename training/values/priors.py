"""What each cue is worth before training, in log-odds.

CUAD is all SEC filings, with few forms, letters or public bodies. Training pulls the weights towards these, so that a
cue which it seldom sees keeps its sense.
"""

PRIORS = {
    "bias": -5.0,
    "model": 2.0,
    # The words before the name
    "after_between": 2.0,
    "after_and": 1.0,
    "after_list_item": 0.5,
    "after_by": 1.5,
    "after_role_label": 4.0,
    "after_on_behalf": 1.0,
    "after_title": 0.5,
    "after_relation": -4.0,
    "after_other_name": -5.0,
    "after_place_word": -2.5,
    "after_article": -4.0,
    "after_signer_label": -1.5,
    "in_quotes": -2.0,
    # The words after it
    "before_description": 1.5,
    "before_address": 1.0,
    "before_defined_name": 1.0,
    "before_and": 0.3,
    "before_signature": 2.0,
    "before_number": -1.0,
    "before_colon": -2.0,
    "before_verb": 0.0,
    # The name itself
    "has_legal_form": 2.5,
    "is_public_body": 2.0,
    "names_a_business": 0.5,
    "is_one_word": -1.0,
    "is_place": -3.0,
    "names_a_document": -5.0,
    "names_a_street": -3.0,
    "names_an_office": -4.0,
    "names_a_role": -5.0,
    "names_a_regulator": -4.0,
    "is_defined_name": -2.0,
    "is_part_of_another": -1.5,
    # Where it stands
    "in_opening": 0.5,
    "in_preamble": 0.5,
    "in_brackets": -2.0,
    "introduced_in_preamble": 1.0,
    "described_in_preamble": 0.5,
    "introduced_and_described": 1.0,
    "alone_at_head": 0.7,
    "at_signatures": 0.5,
    "alone_at_signatures": 1.0,
    "in_preamble_and_signatures": 1.0,
    "is_signing_person": 0.0,
    "is_addressee": 3.5,
    "in_attachment": -2.0,
    "others_are_introduced": -2.0,
}
