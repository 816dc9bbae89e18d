"""The sample contracts that the empty window offers. The companies in them are fictional."""
