"""Forms for homebrew. Controls and limits come from the engine's schema; only words are added."""
