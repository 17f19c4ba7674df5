"""The GM's fight page."""

import pytest
from django.urls import reverse

from sheets import access
from tests.factories import do, make_character
from tests.heroes import dummy


@pytest.fixture
def mira(player, campaign):
    return make_character(player, campaign)


@pytest.fixture
def post(client_for, gm, campaign):
    def send(fields):
        here = {"HX-Current-URL": reverse("fight", args=[campaign.pk])}
        answer = client_for(gm).post(
            reverse("campaign_act", args=[campaign.pk]), fields, headers=here
        )
        assert answer.status_code == 200, answer.content
        return access.seat_at(gm, campaign.pk).game

    return send


@pytest.mark.parametrize("route", ["fight", "lineup_panel", "enemy_panel", "ending_panel"])
def test_only_the_gm_gets_it(client_for, player, outsider, campaign, route):
    for user in (player, outsider):
        assert client_for(user).get(reverse(route, args=[campaign.pk])).status_code == 404


def test_without_a_party_it_says_what_to_do(gm, campaign, see):
    assert "A fight needs a party" in see(gm, "fight", campaign)


def test_the_bestiary_is_searched_by_name_type_and_habitat(gm, campaign, mira, see):
    html = see(gm, "lineup_panel", campaign, q="TUNDRA human")
    assert "Arctic Sniper" in html
    assert "Aquabug" not in html
    assert "No monster matches" in see(gm, "lineup_panel", campaign, q="<zzz>")


def test_the_line_up_grows_shrinks_and_shows_the_balance(gm, campaign, mira, see):
    row = {"enemies.0.monster": "dark-wolf", "enemies.0.count": "1"}
    # A Dark Wolf has 9 HP and a d10; Mira has 20 HP, 17 SP and a d8.
    assert "Power 38 against the party’s 45" in see(
        gm, "lineup_panel", campaign, **row, more="dark-wolf"
    )
    assert "Pick monsters" in see(gm, "lineup_panel", campaign, **row, fewer="dark-wolf")
    nonsense = row | {"enemies.0.count": "9" * 5000, "more": "no-such-monster"}
    assert "Pick monsters" in see(gm, "lineup_panel", campaign, **nonsense)


def test_a_line_up_starts_a_fight_and_loot_ends_it(mira, post):
    row = {"enemies.0.monster": "dark-wolf", "enemies.0.count": "2"}
    lurking = {"enemies.1.monster": "ghost", "enemies.1.count": "1", "enemies.1.hidden": "true"}
    fight = post({"action": "start_fight", **row, **lurking}).fight
    assert [(each.name, each.hidden) for each in fight.enemies.values()] == [
        ("Dark Wolf 1", False), ("Dark Wolf 2", False), ("Ghost", True),
    ]  # fmt: skip
    game = post({"action": "end_fight", "loot.0.item": "", "loot.1.name": "Key", "loot.1.bux": "7"})
    stash = game.table.stash
    assert (game.fight, [each.name for each in stash.gear.values()], stash.bux) == (
        None,
        ["Key"],
        7,
    )


def test_a_counterattack_waits_on_the_board_and_the_fight_page(gm, player, campaign, mira, see):
    do(gm, campaign, "start_fight", enemies=["armored-rhino"])
    do(player, mira, "attack", dice=[5])
    for route in ("campaign", "fight"):
        html = see(gm, route, campaign)
        assert "Armored Rhino: Charge" in html
        assert "Armored Rhino: Ground Stomp" in html


def test_counterattacks_that_pile_up_are_shown_three_at_a_time(gm, player, campaign, mira, see):
    do(gm, campaign, "start_fight", enemies=["dark-wolf"])
    for _ in range(5):
        do(player, mira, "attack", dice=[5])
    html = see(gm, "fight", campaign)
    assert (html.count("Dark Wolf: Bite"), "2 more after these" in html) == (3, True)


def test_a_boss_shows_its_controls_and_its_death_is_confirmed(gm, player, campaign, see, post):
    killer = make_character(player, campaign, "scoundrel/*")
    boss = dummy(boss={"mechanism": "Pylons", "plan": "Meltdown", "countdown": 3})
    [enemy] = do(gm, campaign, "start_fight", enemies=[{"monster": boss}]).seat.game.fight.enemies
    html = see(gm, "fight", campaign)
    assert "Disable the shield" in html
    assert "Meltdown: 3 to go" in html
    assert "Rounds to go" in see(gm, "enemy_panel", campaign, id=enemy)
    post({"action": "edit_enemy", "enemy": enemy, "disable_mechanism": "true"})
    do(player, killer, "attack", riders=["scoundrel/assassination"], dice=[18, 1, 1, 10])
    assert "would kill Dummy, a boss" in see(gm, "fight", campaign)


def test_panels_that_outlive_their_fight_say_so(gm, campaign, mira, see):
    assert "has left" in see(gm, "enemy_panel", campaign, id="gone")
    assert "is over" in see(gm, "ending_panel", campaign)
    assert "Act for Mira" in see(gm, "commands_panel", mira)


def test_the_line_up_leaves_initiative_to_a_player_with_real_dice(gm, player, campaign, mira, see):
    asked = f'name="rolling_own" value="{mira.pk}"'
    assert asked not in see(gm, "lineup_panel", campaign, more="dark-wolf")
    player.real_dice = True
    player.save()
    assert asked in see(gm, "lineup_panel", campaign, more="dark-wolf")


def test_names_stay_text(gm, campaign, player, see):
    hero = make_character(player, campaign, name="<i>Mira")
    foe = {"monster": dummy(name="<i>Ogre", attacks=[{"name": "<i>Maul", "dice": "d4"}])}
    [enemy] = do(gm, campaign, "start_fight", enemies=[foe], name="<i>x").seat.game.fight.enemies
    do(player, hero, "attack", dice=[5])
    pages = [
        *(see(gm, route, campaign, id=enemy) for route in ("fight", "campaign", "enemy_panel")),
        *(see(gm, route, hero, enemy=enemy) for route in ("fight_tab", "approach_panel")),
        see(gm, "use_panel", hero, action="attack"),
    ]
    assert all("&lt;i&gt;Ogre" in html and "<i>" not in html for html in pages)
    assert not any("&amp;lt;" in html for html in pages)
