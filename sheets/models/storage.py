"""Between rows and the engine's state."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any, NamedTuple
from uuid import UUID

from cachetools import LRUCache
from django.db.models import QuerySet

from rules.engine import state
from rules.engine.changes import read_table
from rules.engine.game import Game
from rules.engine.repertoire import Repertoire
from rules.engine.schema import Schema
from sheets.models.campaigns import Campaign
from sheets.models.characters import Character, columns_of, figures_from, new_stamp
from sheets.models.kit import Armor, ClassSkill, Crystal, CustomSkill, Keyed, Stack, Weapon
from sheets.models.prepared import prepared

KIT = ("crystals", "custom_skills", "gear")
_ROWS: dict[type[Schema], type[Keyed]] = {
    model.schema: model for model in (CustomSkill, Weapon, Armor, Stack)
}

# A kit takes six queries to read and seldom changes, so each process keeps it by its stamp.
_kits: LRUCache[tuple[str, int], Repertoire] = LRUCache(maxsize=4096)
_kits_lock = Lock()


class Card(NamedTuple):
    """What a character's row holds that is no part of the game."""

    owner: UUID | None
    portrait: UUID | None
    last_roll: dict[str, Any] | None


@dataclass
class Loaded:
    game: Game
    cards: dict[str, Card]


@prepared
def _party(campaign_id: UUID) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, deleted=None).order_by("created", "pk")


def load(campaign: Campaign) -> Loaded:
    rows = {str(row.pk): vars(row) for row in _party(campaign.pk)}
    game = Game(
        catalog=campaign.catalog,
        characters={key: figures_from(row) for key, row in rows.items()},
        table=read_table(campaign.table),
        solo=campaign.private,
    )
    stamps = {key: (key, row["kit_stamp"]) for key, row in rows.items()}
    with _kits_lock:
        game.repertoires = {key: kit for key in rows if (kit := _kits.get(stamps[key]))}
    for key, kit in game.repertoires.items():
        kit.outfit(game.characters[key])
    if unread := {key: game.characters[key] for key in rows.keys() - game.repertoires.keys()}:
        _read_kits(unread)
        # Outside the write lock, a kit may have changed between the two reads.
        current = Character.objects.filter(pk__in=unread).values_list("id", "kit_stamp")
        for key, stamp in ((str(pk), stamp) for pk, stamp in current):
            if stamps[key] == (key, stamp):
                _remember(key, stamp, game.repertoire(unread[key]))
    cards = {
        key: Card(row["owner_id"], row["portrait_id"], row["last_roll"])
        for key, row in rows.items()
    }
    return Loaded(game, cards)


def _remember(character: str, stamp: int, kit: Repertoire) -> None:
    with _kits_lock:
        _kits[character, stamp] = kit


def _read_kits(characters: Mapping[str, state.Character]) -> None:
    ids = [UUID(key) for key in characters]
    learned: dict[int, list[ClassSkill]] = {}
    for skill in ClassSkill.objects.filter(crystal__character__in=ids).order_by("pk"):
        learned.setdefault(skill.crystal_id, []).append(skill)
    for crystal in Crystal.objects.filter(character__in=ids).order_by("pk"):
        skills = learned.get(crystal.pk, [])
        characters[str(crystal.character_id)].crystals[crystal.slug] = state.Crystal(
            slot=crystal.slot,
            skills=tuple(skill.slug for skill in skills),
            credited=tuple(skill.slug for skill in skills if skill.credited),
            homebrew=crystal.homebrew,
        )
    for model in _ROWS.values():
        for row in model._default_manager.filter(character__in=ids).order_by("pk"):
            character = characters[str(row.character_id)]
            held: dict[str, Any] = (
                character.custom_skills if model is CustomSkill else character.gear
            )
            held[row.key] = row.value()


def insert(
    campaign: Campaign, owner: UUID | None, characters: Sequence[state.Character]
) -> list[Character]:
    """Store new characters, leaders before their allies. The engine has checked them."""
    rows = Character.objects.bulk_create(
        Character(
            id=UUID(each.id),
            campaign=campaign,
            owner_id=owner,
            leader_id=each.leader,
            **columns_of(each),
        )
        for each in characters
    )
    for each, row in zip(characters, rows, strict=True):
        _write_crystals(row.pk, {}, each.crystals)
        _write_keyed(row.pk, {}, each.custom_skills)
        _write_keyed(row.pk, {}, each.gear)
        _remember(each.id, row.kit_stamp, Repertoire(each, campaign.catalog))
    return rows


def store(campaign: Campaign, loaded: Loaded, after: Game, rolls: Mapping[str, Any]) -> None:
    """Write what changed. `rolls` gives characters their latest roll."""
    before, cards = loaded.game.characters, loaded.cards
    if gone := before.keys() - after.characters.keys():
        Character.objects.filter(pk__in=gone).delete()
    for key, new in after.characters.items():
        old, columns = before.get(key), {}
        if old is None:
            cards[key] = Card(cards[new.leader or ""].owner, None, None)
            insert(campaign, cards[key].owner, [new])
        elif new != old:
            was = columns_of(old)
            columns = {name: value for name, value in columns_of(new).items() if value != was[name]}
            if any(getattr(old, part) != getattr(new, part) for part in KIT):
                _write_crystals(UUID(key), old.crystals, new.crystals)
                _write_keyed(UUID(key), old.custom_skills, new.custom_skills)
                _write_keyed(UUID(key), old.gear, new.gear)
                columns["kit_stamp"] = new_stamp()
                _remember(key, columns["kit_stamp"], after.repertoire(new))
        if key in rolls:
            columns["last_roll"] = rolls[key]
            cards[key] = cards[key]._replace(last_roll=rolls[key])
        if columns:
            Character.objects.filter(pk=key).update(**columns)


def _write_crystals(
    holder: UUID, old: Mapping[str, state.Crystal], new: Mapping[str, state.Crystal]
) -> None:
    changed = {slug: crystal for slug, crystal in new.items() if old.get(slug) != crystal}
    rows = Crystal.objects.filter(character=holder)
    if gone := old.keys() - new.keys():
        rows.filter(slug__in=gone).delete()
    if kept := changed.keys() & old.keys():
        # Slots are unique, so they are freed before any is taken.
        rows.filter(slug__in=kept).update(slot=None)
        ClassSkill.objects.filter(crystal__in=rows.filter(slug__in=kept)).delete()
    written = Crystal.objects.bulk_create(
        (
            Crystal(
                character_id=holder,
                slug=slug,
                **crystal.model_dump(mode="json", include={"slot", "homebrew"}),
            )
            for slug, crystal in changed.items()
        ),
        update_conflicts=True,
        unique_fields=["character", "slug"],
        update_fields=["slot", "homebrew"],
    )
    ClassSkill.objects.bulk_create(
        ClassSkill(crystal=row, slug=skill, credited=skill in changed[row.slug].credited)
        for row in written
        for skill in changed[row.slug].skills
    )


def _write_keyed(holder: UUID, old: Mapping[str, Schema], new: Mapping[str, Schema]) -> None:
    for key in old.keys() - new.keys():
        _ROWS[type(old[key])]._default_manager.filter(character=holder, key=key).delete()
    added: dict[type[Keyed], list[Keyed]] = {}
    for key, value in new.items():
        model = _ROWS[type(value)]
        if key not in old:
            row = model(character_id=holder, key=key, **model.columns_of(value))
            added.setdefault(model, []).append(row)
        elif value is not old[key] and value != old[key]:
            rows = model._default_manager.filter(character=holder, key=key)
            rows.update(**model.columns_of(value))
    for model, new_rows in added.items():
        model._default_manager.bulk_create(new_rows)
