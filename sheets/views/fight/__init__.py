"""Fights: the player's tab and panels, and the GM's page."""

from django.urls import path

from sheets.views.fight import lineup, playing, running, using

_SHEET = "characters/<uuid:character_id>/"
_FIGHT = "campaigns/<uuid:campaign_id>/fight/"

urlpatterns = [
    path(f"{_SHEET}use/", using.use, name="use_panel"),
    path(f"{_SHEET}fight/", playing.tab, name="fight_tab"),
    path(f"{_SHEET}fight/commands/", playing.commands, name="commands_panel"),
    path(f"{_SHEET}fight/approach/", playing.approach, name="approach_panel"),
    path(_FIGHT, running.fight, name="fight"),
    path(f"{_FIGHT}lineup/", lineup.picker, name="lineup_panel"),
    path(f"{_FIGHT}enemy/", running.enemy, name="enemy_panel"),
    path(f"{_FIGHT}end/", running.ending, name="ending_panel"),
]
