"""Every feature's routes."""

from django.urls import include, path

urlpatterns = [
    path("", include("sheets.views.home")),
    path("", include("sheets.views.accounts")),
]
