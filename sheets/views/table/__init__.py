"""A campaign's pages, and the ways into it."""

from django.urls import path

from sheets.views.table import board, settings

_CAMPAIGN = "campaigns/<uuid:campaign_id>/"

urlpatterns = [
    path("campaigns/new/", settings.new_campaign, name="new_campaign"),
    path(_CAMPAIGN, board.campaign, name="campaign"),
    path(f"{_CAMPAIGN}settings/", settings.settings, name="campaign_settings"),
]
