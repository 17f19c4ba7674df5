import icepool
import pytest

from rules.engine.refusals import Refusal
from rules.engine.rolls import alternatives, odds_of, plan_roll
from tests.heroes import Table, dummy, hero


@pytest.mark.parametrize(
    ("face", "total", "outcome", "xp"),
    [(15, 18, "success", 0), (14, 17, "minor", 0), (7, 10, "minor", 0), (6, 9, "fail", 1)],
)
def test_the_total_decides_the_outcome_and_a_fail_gives_xp(face, total, outcome, xp):
    table = Table(hero(skills={"melee": 3})).do("roll", face, skill="melee")
    assert (table.roll.total, table.roll.outcome, table.me.xp) == (total, outcome, xp)


def test_a_20_is_a_breakthrough_whatever_the_total():
    table = Table(hero(skills={"melee": -3})).do("roll", 20, skill="melee")
    assert (table.roll.total, table.roll.outcome) == (17, "success")
    assert table.waiting == ["breakthrough"]


def test_a_1_is_a_catastrophe_whatever_the_total():
    table = Table(hero(skills={"melee": 6})).do("roll", 1, skill="melee", bonus=5)
    assert (table.roll.total, table.roll.outcome, table.me.xp) == (12, "fail", 1)
    assert table.waiting == ["catastrophe"]


@pytest.mark.parametrize(("edge", "kept"), [("epic", 17), ("tragic", 4)])
def test_epic_keeps_the_better_die_and_tragic_the_worse(edge, kept):
    roll = Table(hero()).do("roll", 4, 17, skill="melee", edge=edge).roll
    assert (roll.faces, roll.kept) == ((4, 17), kept)


def test_only_the_kept_die_is_special():
    table = Table(hero()).do("roll", 1, 12, skill="melee", edge="epic")
    assert (table.roll.special, table.waiting) == (None, [])


def test_any_number_of_epic_and_tragic_sources_cancel_to_one_die():
    table = Table(hero(items=["brawl-balm"], statuses=("numb",), activated=("numb",)))
    table.do("use_item", item="brawl-balm").do("roll", 5, 19, skill="melee", edge="epic")
    assert table.roll.faces == (5,)
    assert table.roll.sources == ("Epic", "Tragic: Numb", "Epic: Brawl Balm")


@pytest.mark.parametrize("edge", [None, "epic", "tragic"])
@pytest.mark.parametrize("bonus", [-3, 0, 3, 6, 11])
def test_the_odds_agree_with_an_independent_calculation(bonus, edge):
    d20 = icepool.d20
    kept = {None: d20, "epic": d20.highest(2, 1), "tragic": d20.lowest(2, 1)}[edge]
    total = kept.map(lambda face: {1: -99, 20: 99}.get(face, face + bonus))
    success, fail = total.probability(">=", 18), total.probability("<=", 9)
    assert odds_of(bonus, edge) == pytest.approx((success, 1 - success - fail, fail))


def test_a_story_modifier_is_a_toggle_that_changes_the_odds():
    table = Table(hero("gunslinger/threaten"))
    off = plan_roll(table.game, table.me, "diplomacy")
    on = plan_roll(table.game, table.me, "diplomacy", toggles=["gunslinger/threaten"])
    assert [toggle.name for toggle in off.toggles] == ["Threaten"]
    assert (off.odds[0], on.odds[0]) == (0.15, pytest.approx(1 - 0.85**2))


def test_a_toggle_that_the_character_lacks_is_refused():
    with pytest.raises(Refusal, match="no roll modifier"):
        Table(hero()).do("roll", 9, 9, skill="diplomacy", toggles=["gunslinger/threaten"])


def test_intimidate_offers_brawn_for_diplomacy():
    table = Table(hero("brute/intimidate"))
    assert alternatives(table.game, table.me, "diplomacy") == {"brawn": "Intimidate"}


@pytest.mark.parametrize(("face", "faces"), [(18, (3, 15)), (12, (3,)), (5, (3, 15))])
def test_an_assist_waits_on_the_next_roll_only(face, faces):
    table = Table(hero(), hero(name="Oren"))
    table.do("assist", face, by=1, target=table.me.id, skill="brawn")
    roll = table.do("roll", 3, 15, skill="sense").roll
    assert (roll.faces, roll.kept) == (faces, 15 if face == 18 else 3)
    assert table.do("roll", 3, 15, skill="sense").roll.faces == (3,)


def test_a_secret_rolls_xp_waits_until_it_is_revealed():
    table = Table(hero()).do("roll", 2, skill="sense", secret=True)
    assert table.me.xp == 0
    assert [fact.audience for fact in table.game.facts] == ["gm"]
    table.gm("settle", prompt=table.prompts[0].id, accept=True)
    assert (table.me.xp, table.roll.total) == (1, 2)


def test_initiative_gives_no_xp():
    table = Table(hero()).gm("start_fight", 2, enemies=[{"monster": dummy()}])
    assert table.me.xp == 0


def test_a_house_rule_gives_xp_only_for_chosen_rolls():
    table = Table(hero(statuses=("bleed",)), xp_only_chosen_rolls=True)
    assert table.do("check_statuses", 2).me.xp == 0
    assert table.do("roll", 2, skill="sense").me.xp == 1


def test_a_requested_roll_is_made_once():
    table = Table(hero(), hero(name="Oren")).gm("request_roll", skill="sense")
    (key,) = table.game.table.requests
    request = table.do("answer_request", 12, request=key).game.table.requests[key]
    assert [request.awaits(each.id) for each in table.party] == [False, True]
    with pytest.raises(Refusal, match="no longer wanted"):
        table.do("answer_request", 19, request=key)
