"""Undo reaches everything that an action changed."""

import pytest

from rules.engine.refusals import Confirm, Refusal
from sheets import play
from sheets.access import Forbidden
from sheets.models import Character
from sheets.play import trash
from sheets.play.history import history
from sheets.play.portraits import set_portrait
from tests.arsenal import SWORD
from tests.factories import do, make_campaign, make_character

pytestmark = pytest.mark.django_db


def test_a_counterattack_after_a_finisher_that_was_let_pass_can_be_undone(gm, player):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign, "gladiator/killer-blow", gear=[SWORD])
    before = do(gm, campaign, "start_fight", enemies=["dark-wolf"]).seat.game
    attack = do(player, mira, "attack", dice=[12, 12, 3])  # Beast Killer makes it Epic.
    do(player, mira, "end_turn")
    do(gm, campaign, "counterattack", dice=[7])
    bitten = do(player, mira, "react")
    assert bitten.seat.character(mira.pk).hp == 20 - 7
    play.undo(gm, bitten.event.pk)
    after = play.undo(gm, attack.event.pk).seat.game
    assert (after.characters, after.table) == (before.characters, before.table)


@pytest.mark.parametrize("legacy", [False, True])
def test_a_removed_ally_comes_back_with_its_portrait_and_history(player, legacy):
    mira = make_character(player)
    stats = {"grace": 4, "intellect": 0, "might": 6, "spirit": 2}
    do(player, mira, "recruit", name="Fang", stats=stats)
    fang = mira.allies.get()
    key = str(fang.pk)
    portrait = set_portrait(player, key, b"pixels").seat.cards[key].portrait
    do(player, fang, "adjust", pool="hp", by=-1)
    removed = do(player, mira, "remove_ally", ally=key, confirm=True).event
    assert not Character.objects.filter(pk=key).exists()
    if legacy:
        of_the_game = [change for change in removed.changes if change[0][0] != "row"]
        removed.changes = [*of_the_game, [["portrait", key], str(portrait), None]]
        removed.save()
    trash.empty_old_trash()
    seat = play.undo(player, removed.pk).seat
    assert seat.cards[key].portrait == portrait
    past = [] if legacy else ["adjust", "change", "recruit"]
    assert [each.action for each in history(seat, key)] == ["undo", *past]


@pytest.mark.parametrize("undone", ["attack", "adjust"])
def test_what_cut_across_an_exchange_is_undone_with_it_after_asking(gm, player, undone):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign, "knight/parry", "knight/feint")
    before = do(gm, campaign, "start_fight", enemies=["dark-wolf"]).seat.game
    events = {"attack": do(player, mira, "attack", riders=["knight/feint"], dice=[8, 8, 1]).event}
    do(gm, campaign, "counterattack", dice=[3])
    events["adjust"] = do(player, mira, "adjust", pool="sp", by=-1).event
    do(player, mira, "react", skill="knight/parry", dice=[2])
    do(player, mira, "adjust", pool="bux", by=5)
    with pytest.raises(Forbidden, match="GM"):
        play.undo(player, events[undone].pk, confirm=True)
    with pytest.raises(Confirm, match="only together with"):
        play.undo(gm, events[undone].pk)
    played = play.undo(gm, events[undone].pk, confirm=True)
    before.characters[str(mira.pk)].bux += 5
    assert (played.seat.game.characters, played.seat.game.table) == (
        before.characters,
        before.table,
    )
    assert len(played.entry.facts) == 2


def test_a_turn_that_has_come_round_again_is_not_mistaken_for_the_first(gm, player):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign)
    do(gm, campaign, "start_fight", enemies=["dark-wolf"], initiative="ask")
    began = do(player, mira, "roll_initiative")
    for _ in range(2):
        fight = do(gm, campaign, "next_turn").seat.game.fight
    assert (fight.round, fight.turn) == (2, str(mira.pk))
    with pytest.raises(Refusal, match="in the way: “Round 2"):
        play.undo(gm, began.event.pk)


def test_an_attack_is_undone_though_another_undo_made_its_counterattack_moot(gm, player):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign)
    lurking = {"monster": "dark-wolf", "hidden": True}
    (wolf,) = do(gm, campaign, "start_fight", enemies=[lurking]).seat.game.fight.enemies
    shown = do(gm, campaign, "edit_enemy", enemy=wolf, hidden=False)
    missed = do(player, mira, "attack", dice=[2])
    assert missed.seat.game.waiting("counterattack")
    assert not play.undo(gm, shown.event.pk).seat.game.table.prompts
    assert play.undo(gm, missed.event.pk).event.action == "undo"


@pytest.mark.parametrize("secret", [False, True])
def test_a_player_retracts_a_requested_roll_unless_it_is_secret(gm, player, secret):
    campaign = make_campaign(gm, player)
    mira = make_character(player, campaign)
    (key,) = do(gm, campaign, "request_roll", skill="sense", secret=secret).seat.game.table.requests
    played = do(player, mira, "answer_request", request=key, dice=[2])
    assert played.entry.can_undo != secret
    request = play.undo(gm if secret else player, played.event.pk).seat.game.table.requests[key]
    assert request.awaits(str(mira.pk))


def test_a_status_is_undone_only_after_its_failed_check(player):
    mira = make_character(player)
    blinded = do(player, mira, "set_status", status="blind")
    checked = do(player, mira, "check_statuses", dice=[2])
    assert checked.seat.character(mira.pk).activated == ("blind",)
    with pytest.raises(Refusal, match="since"):
        play.undo(player, blinded.event.pk)
    play.undo(player, checked.event.pk)
    assert not play.undo(player, blinded.event.pk).seat.character(mira.pk).statuses


def test_undo_reaches_only_the_latest_events(player, monkeypatch):
    monkeypatch.setattr("sheets.play.history.UNDO_REACH", 2)
    mira = make_character(player)
    oldest, older, _ = (do(player, mira, "adjust", pool=it, by=-1) for it in ("hp", "sp", "bux"))
    with pytest.raises(Refusal, match="latest 2 events"):
        play.undo(player, oldest.event.pk)
    assert play.undo(player, older.event.pk).seat.character(mira.pk).hp == 20 - 1
