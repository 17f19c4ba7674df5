"""The front page, and a signed-in user's characters and campaigns."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from sheets.views.pages import page


def home(request: HttpRequest) -> HttpResponse:
    return page(request, "home/front.html")


urlpatterns = [path("", home, name="home")]
