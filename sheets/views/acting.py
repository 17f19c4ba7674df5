"""Any engine action, posted from any page."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import path

from rules.engine.actions.base import Action, CharacterAction
from rules.engine.refusals import Refusal
from sheets import play
from sheets.forms.actions import action_from
from sheets.play import key_of
from sheets.views.pages import redraw, user_of, writes


def perform(request: HttpRequest, act: Callable[[Action], play.Played]) -> HttpResponse:
    return show(request, act(action_from(request.POST, real_dice=user_of(request).real_dice)))


def show(request: HttpRequest, played: play.Played) -> HttpResponse:
    # Writing saves itself every few seconds, which is no news.
    is_news = played.entry.facts and played.event.action != "write"
    toast = render_to_string("site/result.html", {"entry": played.entry}) if is_news else ""
    return redraw(request, toast=toast, played=played)


@writes
def act(request: HttpRequest, character_id: UUID) -> HttpResponse:
    user, key, unsaid = user_of(request), key_of(request), "real_dice" not in request.POST
    return perform(
        request,
        lambda action: play.act(user, action, character=character_id, key=key, ask_paper=unsaid),
    )


@writes
def campaign_act(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    user, key = user_of(request), key_of(request)

    def on_party(action: Action) -> play.Played:
        actors = request.POST.getlist("characters") if isinstance(action, CharacterAction) else []
        if isinstance(action, CharacterAction) and not actors:
            raise Refusal("Choose at least one character first.")
        return play.act(user, action, campaign=campaign_id, characters=actors, key=key)

    return perform(request, on_party)


@writes
def undo(request: HttpRequest, event_id: UUID) -> HttpResponse:
    confirm = "confirm" in request.POST
    return show(request, play.undo(user_of(request), event_id, key_of(request), confirm=confirm))


urlpatterns = [
    path("characters/<uuid:character_id>/act/", act, name="act"),
    path("campaigns/<uuid:campaign_id>/act/", campaign_act, name="campaign_act"),
    path("events/<uuid:event_id>/undo/", undo, name="undo"),
]
