"""Order forms and signature pages in many layouts, set from HTML, each with its right answers."""
