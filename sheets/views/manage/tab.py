"""The Manage tab: whose a character is and where, and the GM's freedom over it."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import reverse

from rules.engine.actions.editing import Edit
from rules.engine.crystals import free_slot
from rules.engine.growth import classes_for
from rules.engine.legality import why_not_held
from rules.engine.refusals import Invalid
from sheets import limits, play
from sheets.forms.actions import action_from
from sheets.models import Campaign, User
from sheets.play import handover, key_of
from sheets.transfer import copies
from sheets.views.acting import show
from sheets.views.pages import go, user_of, writes
from sheets.views.sheet.frame import Sheet, open_sheet, sheet_page, sheet_panel

PAPER, ALONE = "paper", "alone"


@login_required
def manage(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet, user = open_sheet(request, character_id), user_of(request)
    members = User.objects.filter(memberships__campaign=sheet.campaign).order_by("name")
    elsewhere = Campaign.objects.filter(memberships__user=user, private=False, deleted=None)
    context = {
        "members": list(members.values_list("pk", "name")),
        "campaigns": elsewhere.exclude(pk=sheet.campaign.pk).values_list("pk", "name"),
        "card": sheet.seat.cards[sheet.character.id],
    }
    return sheet_page(request, sheet, "manage/manage.html", context)


def _as_gm(request: HttpRequest, character_id: UUID) -> Sheet:
    sheet = open_sheet(request, character_id)
    if not sheet.is_gm:
        raise Http404
    return sheet


@login_required
def figures(request: HttpRequest, character_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _edit(request, character_id)
    sheet = _as_gm(request, character_id)
    character = sheet.character
    values = {
        **{name: getattr(character, name) for name in Edit.figures},
        **{f"stats.{name}": value for name, value in character.stats.items()},
        **{f"skills.{name}": value for name, value in character.skills.items()},
    }
    return sheet_panel(request, sheet, "manage/figures.html", values=values)


@writes
def _edit(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """Only what was retyped is set, so a panel left open cannot turn back someone's damage."""
    was, changed = QueryDict(request.POST.get("was", "")), QueryDict(mutable=True)
    changed.update(
        {name: request.POST[name] for name in was if request.POST.get(name, was[name]) != was[name]}
    )
    changed["action"] = "edit"
    action, key = action_from(changed), key_of(request)
    return show(request, play.act(user_of(request), action, character=character_id, key=key))


@login_required
def crystals(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = _as_gm(request, character_id)
    catalog, character = sheet.game.catalog, sheet.character
    classes = [
        (each, why_not_held(catalog, each, character.crystals))
        for each in classes_for(catalog, character).values()
    ]
    is_full = free_slot(character) is None
    return sheet_panel(request, sheet, "manage/crystals.html", classes=classes, is_full=is_full)


@writes
@limits.rate_limited(limits.IMPORTS)
def duplicate(request: HttpRequest, character_id: UUID) -> HttpResponse:
    user, here = user_of(request), "here" in request.POST
    played = copies.duplicate(user, character_id, here=here, key=key_of(request))
    messages.success(request, "This is the copy. The original is unchanged.")
    return go(reverse("sheet", args=[played.event.actor]))


def _chosen(request: HttpRequest, field: str, nobody: str) -> UUID | None:
    value = request.POST.get(field, "")
    try:
        return None if value == nobody else UUID(value)
    except ValueError:
        raise Invalid(f"Choose a {field}.", field) from None


@writes
def hand_over(request: HttpRequest, character_id: UUID) -> HttpResponse:
    taker = _chosen(request, "player", PAPER)
    return show(request, handover.hand_over(user_of(request), character_id, taker, key_of(request)))


@writes
def move(request: HttpRequest, character_id: UUID) -> HttpResponse:
    to = _chosen(request, "campaign", ALONE)
    played = play.move_character(user_of(request), character_id, to, key_of(request))
    for fact in played.entry.facts[:1]:
        messages.success(request, fact.text)
    # The sheet now follows another campaign, and a GM who sent it away can no longer see it.
    is_mine = user_of(request).characters.filter(pk=character_id).exists()
    return go(reverse("manage", args=[character_id]) if is_mine else reverse("home"))
