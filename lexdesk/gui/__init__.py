"""The window. It shows what the library holds and keeps no logic of its own."""
