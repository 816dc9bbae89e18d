"""Training of the gate, the encoder and the chooser."""
