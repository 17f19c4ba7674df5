"""The JSON API. It builds the same actions as the pages, and has the same permissions."""

from django.urls import path

from sheets.api import (
    campaigns,
    catalog,
    characters,
    files,
    links,
    managing,
    preparing,
    printing,
    table,
)
from sheets.api.frame import api

api.add_router("", characters.router)
api.add_router("", managing.router)
api.add_router("", campaigns.router)
api.add_router("", table.router)
api.add_router("", links.router)
api.add_router("", files.router)
api.add_router("", catalog.router)
api.add_router("", printing.router)
api.add_router("", preparing.router)

urlpatterns = [path("api/v1/", api.urls)]
