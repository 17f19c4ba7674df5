"""Plays an encounter many times on the engine, to estimate its odds."""
