"""The compendium: open to everyone, and with a campaign's homebrew for its members."""

from django.contrib.auth.decorators import login_required
from django.urls import path

from sheets.views.compendium import lookup, shelves

_CAMPAIGN = "campaigns/<uuid:campaign_id>/compendium/"

urlpatterns = [
    path("compendium/", shelves.section, name="compendium"),
    path("compendium/search/", lookup.search, name="search"),
    path("compendium/explain/<slug>/", lookup.explain, name="explain"),
    path("compendium/<name>/", shelves.section, name="compendium_section"),
    path("compendium/<name>/<slug>/", shelves.entry, name="compendium_entry"),
    path(_CAMPAIGN, login_required(shelves.section), name="campaign_compendium"),
    path(f"{_CAMPAIGN}search/", login_required(lookup.search), name="campaign_search"),
    path(f"{_CAMPAIGN}<name>/", login_required(shelves.section), name="campaign_section"),
    path(f"{_CAMPAIGN}<name>/<slug>/", login_required(shelves.entry), name="campaign_entry"),
]
