"""Campaign files and the trash."""

from uuid import UUID

from django.http import FileResponse, HttpRequest
from ninja import File, Router, Status, UploadedFile

from sheets import access, limits
from sheets.api.frame import caller
from sheets.api.shapes import Json, campaign_json
from sheets.play import key_of, trash
from sheets.transfer.campaign_export import export_campaign
from sheets.transfer.campaign_import import import_campaign

router = Router(tags=["files"])


@router.get("campaigns/{id}/file")
@limits.rate_limited(limits.EXPORTS)
def download_campaign(request: HttpRequest, id: UUID) -> FileResponse:
    """JSON or, for a large campaign, a zip."""
    file, name = export_campaign(access.gm_seat_at(caller(request), id))
    return FileResponse(file, as_attachment=True, filename=name)


@router.post("campaign-files", response={201: Json})
@limits.rate_limited(limits.IMPORTS)
def upload_campaign(request: HttpRequest, file: File[UploadedFile]) -> Status[Json]:
    """Make a new campaign from a campaign file."""
    played = import_campaign(caller(request), file, key_of(request))
    return Status(201, campaign_json(request, played.seat))


@router.post("characters/{id}/delete")
def delete_character(request: HttpRequest, id: UUID) -> Json:
    """Answers with the id under which the trash holds it."""
    return {"trash": trash.delete_character(caller(request), id).seat.campaign.pk}


@router.post("campaigns/{id}/delete")
def delete_campaign(request: HttpRequest, id: UUID) -> Json:
    return {"trash": trash.delete_campaign(caller(request), id).seat.campaign.pk}


@router.get("trash")
def list_trash(request: HttpRequest) -> list[Json]:
    return [
        {"id": each.pk, "name": each.name, "kind": "character" if each.private else "campaign"}
        for each in trash.trash_of(caller(request))
    ]


@router.post("trash/{id}/restore")
def restore(request: HttpRequest, id: UUID) -> Json:
    return {"restored": trash.restore(caller(request), id).seat.campaign.name}
