"""What follows from a library as a whole: deadlines, families, versions, counterparties and counts."""
