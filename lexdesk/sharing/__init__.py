"""Working together with no network: a matter is packed, reviewed elsewhere, and merged back. See docs/together.md."""
