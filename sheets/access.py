"""Who may see and do what. Whatever someone may not see answers 404, or is never sent."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db.models import F, QuerySet
from django.http import Http404

from rules.engine.actions.base import Action
from rules.engine.content import Boss, Catalog, Form
from rules.engine.facts import GM, TABLE, Fact
from rules.engine.game import Game
from rules.engine.refusals import Refusal
from rules.engine.state import Character
from rules.engine.table import Enemy, Table
from sheets.models import Campaign, Event, Handout, Membership, Share, User, storage
from sheets.models.prepared import prepared

Id = UUID | str
_LOOKS = ("defeated", "near death", "badly hurt", "hurt", "unhurt")


class Forbidden(Refusal):
    """They may see it, but not do that to it."""


@dataclass
class Seat:
    """One viewer's place at one campaign. Pages, PDFs, files and the API all read from it."""

    user: User | None
    campaign: Campaign
    is_gm: bool
    only: str | None = None
    """The one character that a read-only link shows."""

    @cached_property
    def loaded(self) -> storage.Loaded:
        """With every secret. Only the write path reads this."""
        return storage.load(self.campaign)

    @cached_property
    def game(self) -> Game:
        """The game as this viewer may see it."""
        whole = self.loaded.game
        return whole if self.is_gm else self._without_secrets(whole.copy())

    @property
    def catalog(self) -> Catalog:
        """What this viewer may look up: homebrew monsters are the GM's secret."""
        return self.campaign.catalog if self.is_gm else self.campaign.catalog.for_players

    @property
    def cards(self) -> dict[str, storage.Card]:
        return self.loaded.cards

    def afresh(self) -> "Seat":
        """The same seat, which will read the game again."""
        return Seat(self.user, self.campaign, self.is_gm)

    def character(self, character_id: Id) -> Character:
        if str(character_id) not in self.game.characters:
            raise Http404
        return self.game.characters[str(character_id)]

    def owns(self, character_id: Id) -> bool:
        card = self.cards.get(str(character_id))
        return card is not None and self.user is not None and card.owner == self.user.pk

    def controls(self, character_id: Id) -> bool:
        return self.is_gm or self.owns(character_id)

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Forbidden("Only the GM can do that.")

    def require_control(self, character_id: Id) -> None:
        if str(character_id) not in self.cards:
            raise Http404
        if not self.controls(character_id):
            name = self.character(character_id).name
            raise Forbidden(f"Only {name}’s player or the GM can do that.")

    def permit(self, action: Action, actors: tuple[str, ...]) -> None:
        for actor in actors:
            self.require_control(actor)
        if action.needs_gm or len(actors) > 1:
            self.require_gm()

    def hears(self, audience: str, event: Event) -> bool:
        """A GM hears the secrets of their own campaign, not those in a character's past."""
        if audience == TABLE or (self.is_gm and event.campaign_id == self.campaign.pk):
            return True
        return audience != GM and self.controls(audience)

    @property
    def handouts(self) -> QuerySet[Handout]:
        every = self.campaign.handouts.all()
        return (
            every
            if self.is_gm
            else every.filter(audience__in=[TABLE, *filter(self.owns, self.cards)])
        )

    def facts_of(self, event: Event, facts: list[Fact]) -> list[Fact]:
        all_figures = self.hears(GM, event)
        return [
            replace(fact, working=(all_figures and fact.gm_working) or fact.working, gm_working="")
            if fact.gm_working
            else fact
            for fact in facts
            if self.hears(fact.audience, event)
        ]

    def _without_secrets(self, game: Game) -> Game:
        if self.only:
            game.table = Table(rules=game.rules)
            shown = game.characters.items()
            game.characters = {key: each for key, each in shown if self.only in (key, each.leader)}
        for character in game.characters.values():
            if not self.owns(character.id):
                character.notes = ""
        table = game.table
        table.prompts = {
            key: replace(prompt, blow=None, amount=prompt.amount * (prompt.kind == "split"))
            for key, prompt in table.prompts.items()
            if prompt.for_player or prompt.kind == "counterattack"
        }
        table.requests = {
            key: replace(request, results=dict.fromkeys(request.results, Fact("note", "Rolled")))
            if request.secret
            else request
            for key, request in table.requests.items()
        }
        if fight := table.fight:
            fight.enemies = {k: _as_seen(e) for k, e in fight.enemies.items() if not e.hidden}
        return game


def _as_seen(enemy: Enemy) -> Enemy:
    """Until the GM shows its figures, its HP is 0 to 4 out of 4: just how hurt it looks."""
    enemy.loot, enemy.bux = (), 0
    if boss := enemy.boss:
        enemy.boss = Boss(mechanism=boss.mechanism, plan=boss.plan, countdown=boss.countdown)
    if enemy.studied:
        attacks = tuple(each.model_copy(update={"note": ""}) for each in enemy.form.attacks)
        enemy.form = enemy.form.model_copy(update={"note": "", "attacks": attacks})
    else:
        enemy.hp, enemy.max_hp = _LOOKS.index(enemy.looks), len(_LOOKS) - 1
        enemy.form = Form(slug="unknown", name="Unknown", hp=enemy.max_hp, types=enemy.form.types)
    return enemy


@prepared
def _joined(user_id: UUID, key: UUID, *, by: str) -> QuerySet[Any]:
    joined = Campaign.objects.filter(deleted=None, memberships__user=user_id, **{by: key})
    return joined.annotate(role=F("memberships__role"))


def _seat(user: User, key: Id, by: str) -> Seat:
    for campaign in _joined(user.pk, UUID(str(key)), by=by):
        return Seat(user, campaign, campaign.role == Membership.Role.GM)
    raise Http404


def seat_at(user: User, campaign_id: Id) -> Seat:
    return _seat(user, campaign_id, by="pk")


def gm_seat_at(user: User, campaign_id: Id) -> Seat:
    """For what players may not even see, such as the GM's preparations."""
    seat = seat_at(user, campaign_id)
    if not seat.is_gm:
        raise Http404
    return seat


def seat_beside(user: User, character_id: Id) -> Seat:
    return _seat(user, character_id, by="characters")


def seat_at_fight(user: User, fight_id: Id) -> Seat:
    return _seat(user, fight_id, by="fight_id")


def shared_seat(token: str) -> Seat:
    """What a read-only link shows: no more than any player may see."""
    live_shares = Share.objects.filter(campaign__deleted=None).select_related("campaign")
    for share in live_shares.filter(token=token if token.isascii() and token.isprintable() else ""):
        return Seat(
            None, share.campaign, False, str(share.character_id) if share.character_id else None
        )
    raise Http404


def invited_to(invitation: str) -> Campaign | None:
    open_tables = Campaign.objects.filter(private=False, deleted=None)
    return open_tables.filter(invitation=invitation).first() if invitation.isprintable() else None


def may_follow(user: User | AnonymousUser | None, campaign_id: Id, share_token: str | None) -> bool:
    try:
        if share_token:
            return str(shared_seat(share_token).campaign.pk) == str(campaign_id)
        return isinstance(user, User) and bool(seat_at(user, campaign_id))
    except Http404:
        return False
