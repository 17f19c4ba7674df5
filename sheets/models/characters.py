"""The character sheet's figures, with the game's limits as database constraints."""

import secrets
import uuid
from collections.abc import Mapping
from functools import reduce
from operator import add
from typing import Any, get_args

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest

from rules.engine import limits, state
from rules.engine.legality import broken_figure
from rules.engine.terms import BASIC_SKILLS, SKILLS_OF, STATS, Standing
from sheets.models.accounts import User
from sheets.models.campaigns import Campaign
from sheets.models.pictures import Picture

PLAIN_FIELDS = (
    "name", "description", "notes", "level", "xp", "hp", "max_hp", "sp", "max_sp", "bux",
    "standing", "checks_due", "choices",
)  # fmt: skip


def new_stamp() -> int:
    return secrets.randbits(63)


def between(field: str, low: int, high: int | F) -> models.CheckConstraint:
    within = Q(**{f"{field}__gte": low, f"{field}__lte": high})
    return models.CheckConstraint(condition=within, name=f"{field}_in_range")


def _stat_constraints(stat: str, skills: tuple[str, ...]) -> list[models.CheckConstraint]:
    spent = reduce(add, (Greatest(F(skill), 0) for skill in skills))
    return [
        between(stat, limits.MIN_ALLY_STAT, limits.MAX_STAT),
        models.CheckConstraint(
            condition=Q(**{f"{stat}__gte": limits.MIN_STAT}) | Q(leader__isnull=False),
            name=f"{stat}_of_player_character",
        ),
        models.CheckConstraint(
            condition=Q(**{f"{stat}__gte": spent}), name=f"{stat}_covers_skills"
        ),
    ]


class Character(models.Model):
    """A player character or, with a leader, an ally. Without an owner, it is played on paper."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="characters")
    leader = models.ForeignKey("self", models.CASCADE, null=True, related_name="allies")
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, related_name="characters")
    name = models.CharField(max_length=limits.MAX_NAME)
    description = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    standing = models.CharField(
        max_length=7, choices=[(each, each) for each in get_args(Standing)], default="active"
    )

    level = models.IntegerField(default=1)
    xp = models.IntegerField(default=0)
    hp = models.IntegerField()
    max_hp = models.IntegerField()
    sp = models.IntegerField()
    max_sp = models.IntegerField()
    bux = models.IntegerField(default=limits.STARTING_BUX)

    grace = models.IntegerField()
    diplomacy = models.IntegerField(default=0)
    movement = models.IntegerField(default=0)
    shoot = models.IntegerField(default=0)
    intellect = models.IntegerField()
    deduction = models.IntegerField(default=0)
    knowledge = models.IntegerField(default=0)
    tinker = models.IntegerField(default=0)
    might = models.IntegerField()
    brawn = models.IntegerField(default=0)
    melee = models.IntegerField(default=0)
    resilience = models.IntegerField(default=0)
    spirit = models.IntegerField()
    willpower = models.IntegerField(default=0)
    aura = models.IntegerField(default=0)
    sense = models.IntegerField(default=0)

    statuses = models.JSONField(default=list)
    activated = models.JSONField(default=list)
    checks_due = models.BooleanField(default=False)
    marks = models.JSONField(default=dict)
    choices = models.JSONField(default=dict)
    last_roll = models.JSONField(null=True, help_text="The latest open d20 roll, for the board.")

    kit_stamp = models.BigIntegerField(
        default=new_stamp, help_text="Drawn anew when a crystal, skill or piece of gear changes."
    )
    created = models.DateTimeField(auto_now_add=True)
    deleted = models.DateTimeField(null=True)
    evicted_from = models.UUIDField(null=True, help_text="The campaign to which a restore leads.")

    class Meta:
        constraints = [
            *(each for stat in STATS for each in _stat_constraints(stat, SKILLS_OF[stat])),
            *(between(skill, limits.MIN_SKILL, limits.MAX_SKILL) for skill in BASIC_SKILLS),
            between("max_hp", 1, limits.MAX_POOL),
            between("max_sp", 0, limits.MAX_POOL),
            between("hp", 0, F("max_hp")),
            between("sp", 0, F("max_sp")),
            between("level", 1, limits.MAX_LEVEL),
            between("xp", 0, limits.MAX_XP),
            between("bux", 0, limits.MAX_BUX),
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        if fault := broken_figure(figures_from(vars(self))):
            raise ValidationError(fault)
        # This instance may predate a change of gear, and must not bring its stamp back.
        self.kit_stamp = new_stamp()
        super().save(*args, **kwargs)

    @property
    def armor(self) -> int:
        worn = self.armor_pieces.filter(equipped=True).values_list("rating", flat=True)
        return state.worn_armor(worn)


def figures_from(row: Mapping[str, Any]) -> state.Character:
    """The engine's character for a row, as yet without crystals, custom skills or gear."""
    return state.Character(
        id=str(row["id"]),
        leader=row["leader_id"] and str(row["leader_id"]),
        stats={stat: row[stat] for stat in STATS},
        skills={skill: row[skill] for skill in BASIC_SKILLS},
        statuses=tuple(row["statuses"]),
        activated=tuple(row["activated"]),
        marks={key: state.Mark(**mark) for key, mark in row["marks"].items()},
        **{name: row[name] for name in PLAIN_FIELDS},
    )


def columns_of(character: state.Character) -> dict[str, Any]:
    return {
        **{name: getattr(character, name) for name in PLAIN_FIELDS},
        **{str(name): value for name, value in (character.stats | character.skills).items()},
        "statuses": list(character.statuses),
        "activated": list(character.activated),
        "marks": {key: mark.model_dump(mode="json") for key, mark in character.marks.items()},
    }
