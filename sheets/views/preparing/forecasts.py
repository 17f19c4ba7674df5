"""A forecast that sharpens. Each answer holds the signed count so far, and asks for the next."""

from collections import Counter
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.engine.refusals import Refusal
from rules.forecast.fights import Matchup
from rules.forecast.settings import Settings
from rules.forecast.tally import Forecast, Tally
from rules.forecast.workers import Busy, workers
from sheets import limits
from sheets.forms.preparing import parsed
from sheets.views.pages import user_of
from sheets.views.preparing.encounters import open_encounter


def _resumed(signer: signing.Signer, token: str) -> Tally:
    """The count is lost, as it should be, if the party, the enemies or the settings changed."""
    try:
        return Counter(signer.unsign_object(token))
    except signing.BadSignature:
        return Counter()


@login_required
def forecast(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    seat, encounter = open_encounter(request, campaign_id, encounter_id)
    asked = request.GET.copy()
    token = asked.pop("so_far", [""])[-1]
    try:
        settings = parsed(Settings, asked)
        matchup = Matchup.of(seat.game, encounter.foes, rested=settings.rested)
        signer = signing.Signer(salt=f"forecast {matchup.fingerprint} {settings!r}")
        if not (tally := _resumed(signer, token)):
            limits.FORECASTS.spend(user_of(request).pk)
    except (Refusal, limits.LimitReached) as refusal:
        return render(request, "preparing/forecast.html", {"refusal": refusal})
    context: dict[str, Any] = {"settings": settings, "countdown": matchup.countdown}
    try:
        tally = workers.advance(matchup, settings.seed, settings.fights, tally)
    except Busy:
        context["waiting"] = True
    context["forecast"] = Forecast(matchup.game.party, tally)
    if tally["fights"] < settings.fights:
        asked["so_far"] = signer.sign_object(tally, compress=True)
        context["next"] = f"{request.path}?{asked.urlencode()}"
    return render(request, "preparing/forecast.html", context)
