"""The code that makes the files in models/. It is not shipped."""
