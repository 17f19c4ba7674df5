"""The character sheet: its frame, its own tabs and their panels."""

from django.urls import path

from sheets.views.sheet import journal, panels, skills

_SHEET = "characters/<uuid:character_id>/"

urlpatterns = [
    path(_SHEET, skills.skills, name="sheet"),
    path(f"{_SHEET}journal/", journal.journal, name="journal"),
    path(f"{_SHEET}roll/", panels.roll, name="roll_panel"),
    path(f"{_SHEET}rest/", panels.rest, name="rest_panel"),
    path(f"{_SHEET}assist/", panels.assist, name="assist_panel"),
    path(f"{_SHEET}hit/", panels.hit, name="hit_panel"),
    path(f"{_SHEET}consequence/", panels.consequence, name="consequence_panel"),
]
