"""Serving and changing a character's portrait."""

from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path

from sheets import access, limits, pictures
from sheets.models import Character, Picture
from sheets.play import key_of
from sheets.play.portraits import set_portrait
from sheets.views.acting import show
from sheets.views.pages import user_of, writes


def portrait(request: HttpRequest, picture_id: UUID) -> HttpResponse:
    """For the members of the character's campaign, or the holder of a link to it."""
    if token := request.GET.get("share"):
        seat = access.shared_seat(token)
        seen = Character.objects.filter(campaign=seat.campaign)
        if seat.only:
            seen = seen.filter(Q(pk=seat.only) | Q(leader=seat.only))
    elif request.user.is_authenticated:
        seen = Character.objects.filter(campaign__memberships__user=user_of(request))
    else:
        raise Http404
    shown = seen.filter(deleted=None, campaign__deleted=None).values("portrait")
    return pictures.respond(get_object_or_404(Picture.objects.filter(pk__in=shown), pk=picture_id))


@writes
def change_portrait(request: HttpRequest, character_id: UUID) -> HttpResponse:
    user, webp = user_of(request), None
    access.seat_beside(user, character_id).require_control(character_id)
    if "remove" not in request.POST:
        limits.UPLOADS.spend(user.pk)
        webp = pictures.encode_portrait(request.FILES.get("picture"))
    return show(request, set_portrait(user, character_id, webp, key_of(request)))


urlpatterns = [
    path("portraits/<uuid:picture_id>.webp", portrait, name="portrait"),
    path("characters/<uuid:character_id>/portrait/", change_portrait, name="change_portrait"),
]
