"""The word vectors behind search by meaning."""
