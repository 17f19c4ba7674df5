"""Fights: the player's tab and panels, and the GM's page."""

from django.urls import path

from sheets.views.fight import using

_SHEET = "characters/<uuid:character_id>/"

urlpatterns = [
    path(f"{_SHEET}use/", using.use, name="use_panel"),
]
