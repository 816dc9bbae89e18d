"""The subcommands. They parse, call the library and print."""
