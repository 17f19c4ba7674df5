"""The JSON API. It builds the same actions as the pages, and has the same permissions."""

from django.urls import path

from sheets.api import campaigns, catalog, characters
from sheets.api.frame import api

api.add_router("", characters.router)
api.add_router("", campaigns.router)
api.add_router("", catalog.router)

urlpatterns = [path("api/v1/", api.urls)]
