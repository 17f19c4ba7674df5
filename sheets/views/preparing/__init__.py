"""Preparing a game: encounters, forecasts and scenarios, and the players' map."""

from django.urls import path

from sheets.views.preparing import desk, encounters, forecasts, scenarios

_CAMPAIGN = "campaigns/<uuid:campaign_id>/"
_PREPARE = f"{_CAMPAIGN}prepare/"
_ENCOUNTER = f"{_PREPARE}encounters/<uuid:encounter_id>/"

urlpatterns = [
    path(_PREPARE, desk.prepare, name="prepare"),
    path(f"{_PREPARE}edit/", desk.edit, name="prepare_edit"),
    path(f"{_PREPARE}fights/", desk.fights_panel, name="prepared_fights"),
    path(f"{_PREPARE}moves/", scenarios.moves_panel, name="party_moves"),
    path(f"{_PREPARE}scenarios/<uuid:scenario_id>/", scenarios.scenario, name="scenario"),
    path(_ENCOUNTER, encounters.encounter, name="encounter"),
    path(f"{_ENCOUNTER}monsters/", encounters.monsters, name="encounter_monsters"),
    path(f"{_ENCOUNTER}suggestions/", encounters.suggestions, name="encounter_suggestions"),
    path(f"{_ENCOUNTER}foes/<int:place>/", encounters.foe_panel, name="encounter_foe"),
    path(f"{_ENCOUNTER}foes/<int:place>/boss/", encounters.boss_panel, name="encounter_boss"),
    path(f"{_ENCOUNTER}forecast/", forecasts.forecast, name="forecast"),
    path(f"{_CAMPAIGN}map/", scenarios.discovered, name="map"),
]
