"""The two marks that stand in a document's text for tick boxes, however they were made."""

UNTICKED, TICKED = "☐", "☒"
BOXES = UNTICKED + TICKED
