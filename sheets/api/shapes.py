"""What the API reads and answers."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from pydantic import Field, RootModel

from rules.engine.actions import ACTIONS
from rules.engine.actions.base import Action
from rules.engine.changes import TABLE_JSON
from rules.engine.state import Character
from rules.engine.table import Enemy, Fight
from sheets.access import Seat
from sheets.links import public_url
from sheets.models import Picture
from sheets.play.history import Entry, facts_json
from sheets.transfer.character_state import sheet_part, to_file

Json = dict[str, Any]
PICTURE_BODY = {"requestBody": {"content": {"image/*": {"schema": {"format": "binary"}}}}}

if TYPE_CHECKING:
    EveryAction = Action
else:
    EveryAction = Annotated[reduce(or_, ACTIONS.values()), Field(discriminator="action")]


class AnyAction(RootModel[EveryAction]):
    """One action; `action` says which."""


def _located(request: HttpRequest, character: Character, part: Json) -> Json:
    address = public_url(request, reverse("sheet", args=[character.id]))
    return {"id": character.id, "url": address, **part}


def character_json(request: HttpRequest, seat: Seat, key: str, file: Json | None = None) -> Json:
    """The character's file, by default without portraits, with ids and addresses."""
    character = seat.character(key)
    if character.is_ally:
        return _located(request, character, {"leader": character.leader, **sheet_part(character)})
    allies = seat.game.allies_of(character)
    file = file or to_file(character, allies)
    file["allies"] = [_located(request, *each) for each in zip(allies, file["allies"], strict=True)]
    return _located(request, character, file)


def webp_of(picture: Picture) -> HttpResponse:
    return HttpResponse(bytes(picture.webp), content_type="image/webp")


def event_json(entry: Entry) -> Json:
    event = {
        "id": entry.id,
        "number": entry.number,
        "exchange": entry.root,
        "action": entry.action,
        "author": entry.author,
        "character": entry.actor,
        "time": entry.created,
        "real_dice": entry.typed,
        "undone": entry.undone,
        "can_undo": entry.can_undo,
        "cursor": entry.cursor,
        "facts": facts_json(entry.facts),
    }
    if roll := entry.roll:
        event |= {"total": roll.total, "outcome": roll.outcome, "special": roll.special}
    return event


def _enemy_json(seat: Seat, enemy: Enemy) -> Json:
    seen: Json = {
        "id": enemy.id,
        "name": enemy.name,
        "looks": enemy.looks,
        "types": enemy.form.types,
        "statuses": enemy.statuses,
        "marks": list(enemy.marks),
    }
    if seat.is_gm or enemy.studied:
        figures = {"armor", "elements", "immune", "weak", "attacks"}
        seen |= enemy.form.model_dump(mode="json", include=figures)
        seen |= {"hp": {"current": enemy.hp, "max": enemy.max_hp}, "hidden": enemy.hidden}
    return seen


def table_json(seat: Seat, *parts: str) -> Json:
    table: Json = TABLE_JSON.dump_python(seat.game.table, mode="json", include=set(parts))
    return table | {part: list(table[part].values()) for part in {"prompts", "requests"} & {*parts}}


def fight_json(seat: Seat, fight: Fight) -> Json:
    return {
        "id": fight.id,
        "campaign": seat.campaign.pk,
        "name": fight.name,
        "round": fight.round,
        "turn": fight.turn or None,
        "order": fight.order,
        "enemies": [_enemy_json(seat, enemy) for enemy in fight.enemies.values()],
        **table_json(seat, "prompts"),
    }


def campaign_json(request: HttpRequest, seat: Seat) -> Json:
    campaign, game = seat.campaign, seat.game
    shown = {
        "id": campaign.pk,
        "url": public_url(request, reverse("campaign", args=[campaign.pk])),
        "name": campaign.name,
        "role": "gm" if seat.is_gm else "player",
        "revision": campaign.revision,
        "characters": [
            {"id": each.id, "name": each.name, "leader": each.leader, "standing": each.standing}
            for each in game.characters.values()
        ],
        "fight": game.fight and fight_json(seat, game.fight),
        **table_json(seat, "rules", "shop_open", "stash", "prompts", "requests", "place"),
    }
    return shown | {"invitation": campaign.invitation} if seat.is_gm else shown
