"""Characters and campaigns for tests, stored through the write path."""

import factory

from rules.engine.actions import parse_action
from sheets import play
from sheets.models import Campaign, Character, Membership
from sheets.transfer.preparations import Preparations, export_encounter, export_scenario
from tests.heroes import hero


class CampaignFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Campaign

    name = factory.Sequence(lambda number: f"Campaign {number}")


class CharacterFactory(factory.django.DjangoModelFactory):
    """A bare row, without a crystal, for tests of the models themselves."""

    class Meta:
        model = Character

    campaign = factory.SubFactory(CampaignFactory)
    name = "Mira"
    grace, intellect, might, spirit = 7, 1, 10, 4
    hp = max_hp = 20
    sp = max_sp = 17


def make_campaign(gm, *players, name="The Long Road"):
    campaign = play.create_campaign(gm, name).seat.campaign
    for player in players:
        Membership.objects.create(user=player, campaign=campaign)
    return campaign


def make_character(owner, campaign=None, *skills, **more):
    """Store a `hero`; give its row."""
    state = hero(*skills, **more)
    play.add_character(owner, state, campaign=campaign and campaign.pk)
    return Character.objects.get(pk=state.id)


def preparations_of(campaign):
    return Preparations(
        scenarios=[*map(export_scenario, campaign.scenarios.all())],
        encounters=[*map(export_encounter, campaign.encounters.all())],
    )


def do(user, where, action, characters=(), **fields):
    """Perform an action on a Character or Campaign row."""
    parsed = parse_action({"action": action, **fields})
    if isinstance(where, Character):
        return play.act(user, parsed, character=where.pk)
    return play.act(user, parsed, campaign=where.pk, characters=[each.pk for each in characters])
