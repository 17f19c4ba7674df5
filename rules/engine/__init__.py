"""The rules, as functions of a game and its dice. Nothing here stores, fetches or draws."""
