"""Homebrew: a pack of entries that a campaign adds to the book."""

import secrets
import uuid
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from django.db import models, transaction
from django.db.models.functions import Cast
from django.utils import timezone

from rules.book import book
from rules.engine import content
from rules.engine.content import Catalog, Content
from rules.engine.refusals import Refusal

KEPT_RETIRED = 20

Kind = Literal["monsters", "items", "custom_skills", "classes"]


class Shelf(NamedTuple):
    noun: str
    schema: type[content.Entry]


KINDS: dict[Kind, Shelf] = {
    "monsters": Shelf("monster", content.Monster),
    "items": Shelf("item", content.Item),
    "custom_skills": Shelf("custom skill", content.Skill),
    "classes": Shelf("class", content.CharacterClass),
}


def new_revision() -> int:
    """Drawn, not counted: after a rollback or a restore, a count would reuse a cached number."""
    return secrets.randbits(31)


def check_slug(kind: Kind, entry: content.Entry) -> None:
    """Sheets point to the book's entries by slug. Fights copy monsters, so any slug will do."""
    if not entry.slug.strip("."):
        raise Refusal(f"The slug of {entry.name} needs a letter or a digit.")
    if kind != "monsters" and entry.slug in getattr(book(), kind):
        raise Refusal(
            f"The book already has the {KINDS[kind].noun} “{entry.name}”. Give yours another name."
        )


def stored(entry: content.Entry) -> dict[str, Any]:
    """Only what differs from the defaults, with the tag that tells each effect's kind."""
    data = entry.model_dump(mode="json", exclude_defaults=True)
    if isinstance(entry, content.CharacterClass):
        data["skills"] = [stored(skill) for skill in entry.skills]
    if isinstance(entry, content.Power) and entry.effects:
        pairs = zip(entry.effects, data["effects"], strict=True)
        data["effects"] = [{"kind": effect.kind, **rest} for effect, rest in pairs]
    return data


@lru_cache(maxsize=20_000)
def _parsed(kind: Kind, text: str) -> content.Entry:
    """After one entry of a large pack changes, the others are not parsed again."""
    return KINDS[kind].schema.model_validate_json(text)


class Pack(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    revision = models.PositiveIntegerField(default=new_revision)

    def content(self) -> Content:
        shelves: dict[str, list[Any]] = {}
        in_use = self.entries.filter(retired=None).order_by("slug")
        for kind, text in in_use.values_list("kind", Cast("data", models.TextField())):
            shelves.setdefault(kind, []).append(_parsed(kind, text))
        return Content().model_copy(update={kind: tuple(each) for kind, each in shelves.items()})

    @transaction.atomic
    def put(self, homebrew: Content) -> None:
        """Add these entries, in place of any that have their slugs."""
        rows = {}
        for kind in KINDS:
            for entry in getattr(homebrew, kind):
                check_slug(kind, entry)
                row = Entry(pack=self, kind=kind, slug=entry.slug, data=stored(entry))
                rows[kind, entry.slug] = row
        Entry.objects.bulk_create(
            rows.values(),
            update_conflicts=True,
            unique_fields=["pack", "kind", "slug"],
            update_fields=["data", "retired"],
        )
        self._revise()

    @transaction.atomic
    def remove(self, kind: Kind, slug: str) -> None:
        self.entries.filter(kind=kind, slug=slug).update(retired=timezone.now())
        forgotten = self.retired().values_list("pk", flat=True)[KEPT_RETIRED:]
        self.entries.filter(pk__in=list(forgotten)).delete()
        self._revise()

    def retired(self) -> models.QuerySet["Entry"]:
        """What was removed and can be brought back, latest first."""
        return self.entries.filter(retired__isnull=False).order_by("-retired")

    def _revise(self) -> None:
        self.revision = new_revision()
        self.save(update_fields=["revision"])


class Entry(models.Model):
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="entries")
    kind = models.CharField(max_length=20, choices=[(k, shelf.noun) for k, shelf in KINDS.items()])
    slug = models.CharField(max_length=80)
    data = models.JSONField()
    retired = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pack", "kind", "slug"], name="one_per_slug")
        ]


@lru_cache(maxsize=64)
def catalog_of(pack_id: uuid.UUID | None, revision: int) -> Catalog:
    """The book with that pack's homebrew. The revision is there only to key the cache."""
    return book().plus(Pack(id=pack_id).content()) if pack_id else book()
