"""The form that a printed sheet's QR code opens."""

from datetime import UTC, datetime
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse

from sheets import play
from sheets.forms.catching_up import COUNTERS, CatchUpForm, Printed
from sheets.models import Event
from sheets.play import key_of
from sheets.views.pages import go, page, refuse_form, user_of, writes
from sheets.views.sheet.frame import open_sheet


@login_required
def catch_up(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    now = Printed.of(sheet.character)
    printed = Printed.read(request.GET.get("printed", "")) or now
    since = datetime.fromtimestamp(printed.when, UTC)
    entered = Event.objects.filter(
        mentions__character=character_id, action="catch_up", undone=False, created__gte=since
    )
    context = {
        "sheet": sheet,
        "counters": COUNTERS,
        "printed": printed,
        "now": now,
        "entered_before": printed is not now and entered.exists(),
    }
    return page(request, "print/catch_up.html", context)


@writes
def enter_pencil(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    sheet.seat.require_control(character_id)
    form = CatchUpForm(request.POST, sheet.character, sheet.seat.catalog)
    if not form.is_valid():
        return refuse_form(form)
    basis = Printed.read(request.POST.get("basis", "")) or Printed.of(sheet.character)
    play.act(user_of(request), form.action(basis), character=character_id, key=key_of(request))
    messages.success(request, f"{sheet.character.name} has caught up with the paper.")
    return go(reverse("sheet", args=[character_id]))


urlpatterns = [
    path("characters/<uuid:character_id>/catch-up/", catch_up, name="catch_up"),
    path("characters/<uuid:character_id>/catch-up/enter/", enter_pencil, name="enter_pencil"),
]
