"""The data that flows between the layers, and the grammars, wording and settings that several of them share."""
