"""The models, and the choice among their candidates for a whole contract. `answering.extract` is the way in."""
