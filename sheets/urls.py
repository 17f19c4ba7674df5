"""Every feature's routes."""

from django.urls import include, path

urlpatterns = [
    path("", include("sheets.api")),
    path("", include("sheets.views.home")),
    path("", include("sheets.views.acting")),
    path("", include("sheets.views.creation")),
    path("", include("sheets.views.sheet")),
    path("", include("sheets.views.table")),
    path("", include("sheets.views.growth")),
    path("", include("sheets.views.gear")),
    path("", include("sheets.views.allies")),
    path("", include("sheets.views.manage")),
    path("", include("sheets.views.portraits")),
    path("", include("sheets.views.fight")),
    path("", include("sheets.views.accounts")),
    path("", include("sheets.views.files")),
    path("", include("sheets.views.trash")),
    path("", include("sheets.views.printing")),
    path("", include("sheets.views.catching_up")),
    path("", include("sheets.views.preparing")),
    path("", include("sheets.views.compendium")),
    path("", include("sheets.views.homebrew")),
]
