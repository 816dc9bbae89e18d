"""A contract's wording as sentences, and the things that they mention. It knows no field."""
