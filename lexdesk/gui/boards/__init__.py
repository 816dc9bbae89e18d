"""Views of the whole library that the sidebar offers in place of the list."""
