"""The site: its settings, its server and the `terramachina` command."""
