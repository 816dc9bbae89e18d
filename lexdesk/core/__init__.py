"""The data that flows between the layers. Nothing here reads a file's content or runs a model."""
