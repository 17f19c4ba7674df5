"""A campaign with one of everything that a route can name, and a secret of every kind."""

from io import BytesIO

from PIL import Image

from rules.engine.content import Content
from rules.models import Pack
from sheets import play
from sheets.models import (
    ApiToken,
    Area,
    Campaign,
    Character,
    Encounter,
    GmNotes,
    Handout,
    PersonalLink,
    Picture,
    ReturnLink,
    Scenario,
    Share,
    User,
)
from sheets.play import seating, trash
from tests.factories import do, make_campaign, make_character

BEAST = {"slug": "lurker", "name": "SecretMonster", "hp": 30}
OGRE = {
    "slug": "ogre",
    "name": "Ogre",
    "hp": 30,
    "attacks": [{"name": "SecretAttack", "dice": "d6"}],
}
GM_SECRETS = (
    "SecretNotes", "SecretDraft", "SecretDice", "Bram rolls Knowledge", "Mira rolls Tinker",
    "SecretEnemy", "SecretAttack", "SecretLoot", "SecretMonster", "SecretPlot", "SecretArea",
    "SecretTrap", "SecretAmbush",
)  # fmt: skip
OWNER_SECRETS = ("SecretDiary", "SecretLetter")


def make_world(gm, owner, member, removed, *, fighting=True):
    """Gives the values for routes.txt, by the name of a parameter or of the step before it."""
    campaign = make_campaign(gm, owner, member, removed)
    mira, bram = make_character(owner, campaign), make_character(member, campaign, name="Bram")
    do(owner, mira, "write", field="notes", text="SecretDiary")
    left = make_character(removed, campaign, name="Dara")
    do(gm, campaign, "roll_dice", formula="d6", note="SecretDice", secret=True)
    do(gm, campaign, "roll", [bram, left], skill="knowledge", secret=True, dice=[2, 2])
    (asked,) = do(
        gm, campaign, "request_roll", skill="tinker", secret=True
    ).seat.game.table.requests
    do(owner, mira, "answer_request", request=asked, dice=[2])
    values = {**_handouts(gm, campaign, mira), **_preparations(gm, campaign), "enemy": "none"}
    if fighting:
        ogre = {"monster": OGRE, "loot": [{"name": "SecretLoot"}]}
        lurking = {"monster": "dark-wolf", "name": "SecretEnemy", "hidden": True}
        fight = do(gm, campaign, "start_fight", enemies=[ogre, lurking]).seat.game.fight
        values |= {"fights": fight.id, "enemy": fight.present[0].id}
    seating.remove(gm, campaign.pk, removed.pk)
    campaign.refresh_from_db()
    guest = User.objects.create_guest("Gus")
    play.join(guest, campaign.invitation)
    ApiToken.issue(owner, "Bot")
    event = do(owner, mira, "adjust", pool="bux", by=1).event
    return (
        {"fights": campaign.pk}
        | values
        | {
            **dict.fromkeys(["campaign_id", "campaigns"], campaign.pk),
            **dict.fromkeys(["character_id", "characters"], mira.pk),
            **dict.fromkeys(["event_id", "events"], event.pk),
            "user_id": guest.pk,
            "token_id": owner.api_tokens.get().pk,
            "wanderer": make_character(owner, name="Wanderer").pk,
            "former": left.pk,
            "trash": trash.delete_campaign(
                gm, make_campaign(gm, owner, name="Old").pk
            ).seat.campaign.pk,
            "join": campaign.invitation,
            "return": ReturnLink.issue(guest.memberships.get()),
            "enter": PersonalLink.issue(guest),
            "display": Share.objects.create(campaign=campaign).token,
            "shared": Share.objects.create(campaign=campaign, character=mira).token,
            "file": "{}",
        }
    )


def _handouts(gm, campaign, mira):
    GmNotes.objects.create(campaign=campaign, text="SecretNotes")
    draft = Handout.objects.create(campaign=campaign, title="SecretDraft")
    Image.new("RGB", (8, 8)).save(webp := BytesIO(), "WEBP")
    picture, portrait = (Picture.objects.create(webp=webp.getvalue()) for _ in range(2))
    letter = Handout.objects.create(
        campaign=campaign, title="SecretLetter", audience=mira.pk, picture=picture
    )
    play.change(gm, campaign.pk, lambda _: "SecretLetter", audience=str(mira.pk), about=[mira.pk])
    Character.objects.filter(pk=mira.pk).update(portrait=portrait)
    return {
        "handout_id": draft.pk,
        "picture_id": picture.pk,
        "portrait": portrait.pk,
        "letter": letter.pk,
    }


def _preparations(gm, campaign):
    pack = Pack.objects.create()
    pack.put(Content(monsters=[BEAST]))
    Campaign.objects.filter(pk=campaign.pk).update(pack=pack, pack_revision=pack.revision)
    scenario = Scenario.objects.create(campaign=campaign, name="The Mine", notes="SecretPlot")
    gate = Area.objects.create(scenario=scenario, name="Gate", notes="SecretTrap")
    vault = Area.objects.create(scenario=scenario, name="SecretArea", position=1)
    scenario.passages.create(start=gate, end=vault, secret=True)
    do(gm, campaign, "move_party", place={"id": str(gate.pk), "name": gate.name})
    lineup = [{"monster": BEAST["slug"]}]
    ambush = Encounter.objects.create(
        campaign=campaign, area=gate, name="SecretAmbush", lineup=lineup
    )
    homebrew = {"key": "monster", "kind": "monsters", "slug": BEAST["slug"]}
    return {"scenario_id": scenario.pk, "encounter_id": ambush.pk, **homebrew}
