"""How each field is read from the candidates: which words belong together, and what fact they state."""
