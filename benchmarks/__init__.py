"""Measurements against a real `terramachina serve`. docs/performance.md gives the method."""
