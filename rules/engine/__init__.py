"""The game in plain Python: no Django, no I/O, no markup, and dice passed in."""
