"""Downloading and importing characters, campaigns and a whole account."""

from io import BytesIO
from typing import IO
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.urls import path, reverse

from rules.engine.schema import slug_of
from sheets import access, limits
from sheets.play import key_of
from sheets.transfer import campaign_export, campaign_import, characters
from sheets.transfer.accounts import as_file, export_account
from sheets.views.pages import go, page, upload_of, user_of, writes


@login_required
@limits.rate_limited(limits.EXPORTS)
def character_file(request: HttpRequest, character_id: UUID) -> FileResponse:
    seat = access.seat_beside(user_of(request), character_id)
    document = characters.export_character(seat, character_id)
    name = f"{slug_of(document['name'])}.character.json"
    return FileResponse(BytesIO(as_file(document)), as_attachment=True, filename=name)


@login_required
@limits.rate_limited(limits.EXPORTS)
def campaign_file(request: HttpRequest, campaign_id: UUID) -> FileResponse:
    file, name = campaign_export.export_campaign(access.gm_seat_at(user_of(request), campaign_id))
    return FileResponse(file, as_attachment=True, filename=name)


@login_required
@limits.rate_limited(limits.EXPORTS)
def account_file(request: HttpRequest) -> FileResponse:
    bundle = export_account(user_of(request))
    return FileResponse(bundle, as_attachment=True, filename="terra-machina.zip")


@login_required
def imports(request: HttpRequest) -> HttpResponse:
    most = {"character": characters.MAX_MEGABYTES, "campaign": settings.MAX_UPLOAD_BYTES // 2**20}
    return page(request, "files/import.html", {"megabytes": most})


def _upload(request: HttpRequest) -> IO[bytes]:
    limits.IMPORTS.spend(request.user.pk)
    return upload_of(request)


@writes
def import_character(request: HttpRequest) -> HttpResponse:
    document = characters.read_upload(_upload(request).read(characters.MAX_MEGABYTES * 2**20 + 1))
    played = characters.import_character(user_of(request), document, key=key_of(request))
    return go(reverse("sheet", args=[played.event.actor]))


@writes
def import_campaign(request: HttpRequest) -> HttpResponse:
    played = campaign_import.import_campaign(user_of(request), _upload(request), key_of(request))
    messages.success(request, "Imported. Invite the players, then hand each their character.")
    return go(reverse("campaign", args=[played.seat.campaign.pk]))


urlpatterns = [
    path("characters/<uuid:character_id>/file/", character_file, name="character_file"),
    path("campaigns/<uuid:campaign_id>/file/", campaign_file, name="campaign_file"),
    path("import/", imports, name="imports"),
    path("import/character/", import_character, name="import_character"),
    path("import/campaign/", import_campaign, name="import_campaign"),
    path("account/file/", account_file, name="account_file"),
]
