"""Homebrew in files: spreadsheets of monsters and items, and whole packs."""
