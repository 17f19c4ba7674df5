import pytest

from rules.engine.refusals import Refusal
from tests.heroes import Table, hero

STATS = {"grace": 2, "intellect": 0, "might": 6, "spirit": 4}


def led(leader=None, **ally):
    return Table(leader or hero()).do("recruit", **{"name": "Pip", "stats": STATS} | ally)


def test_an_allys_hp_and_sp_come_from_its_stats_unless_given():
    usual, frail = led().party[1], led(hp=3, sp=0).party[1]
    assert (usual.max_hp, usual.max_sp, frail.max_hp, frail.max_sp) == (16, 12, 3, 0)


def test_an_allys_stats_run_from_0_to_10():
    with pytest.raises(Refusal, match="from 0 to 10"):
        led(stats=STATS | {"might": 11})


def test_an_ally_rolls_its_stat_and_gains_no_xp():
    table = led()
    assert table.do("roll", 12, by=1, skill="brawn").roll.total == 18
    assert table.do("roll", 2, by=1, skill="shoot").roll.outcome == "fail"
    assert [each.xp for each in table.party] == [0, 0]


def test_an_ally_is_trained_in_any_weapon():
    table = led(weapon={"name": "Maul", "kind": "hammer", "die": 10})
    repertoire = table.game.repertoire(table.party[1])
    assert repertoire.damage_of(repertoire.weapon(None)) == "d10"


@pytest.mark.parametrize(
    ("action", "fields", "why"),
    [
        ("level_up", {"choice": "hp", "waive": True}, "no levels"),
        ("set_crystal", {"crystal": "monk"}, "no class"),
        ("recruit", {"name": "Pup", "stats": STATS}, "cannot lead"),
    ],
)
def test_an_ally_has_no_level_class_or_allies(action, fields, why):
    with pytest.raises(Refusal, match=why):
        led().do(action, by=1, **fields)


def test_an_ally_grows_through_custom_skills():
    table = led().do("add_custom_skill", by=1, skill="big-ears")
    assert (
        table.do("roll", 3, 14, by=1, skill="sense", toggles=["custom/big-ears"]).roll.total == 18
    )


def test_an_ally_dies_at_0_hp():
    assert led().do("take_hit", by=1, amount=16).party[1].standing == "dead"


@pytest.mark.parametrize(
    ("face", "standing", "xp"), [(16, "active", 0), (8, "away", 0), (7, "gone", 1)]
)
def test_diplomacy_decides_whether_an_ally_stays(face, standing, xp):
    table = led(hero(skills={"diplomacy": 2}))
    table.do("keep_ally", face, ally=table.party[1].id)
    assert (table.party[1].standing, table.me.xp) == (standing, xp)


def test_an_ally_that_is_away_can_return_but_one_that_is_gone_needs_the_gm():
    table = (
        led().do("set_standing", by=1, standing="away").do("set_standing", by=1, standing="active")
    )
    table.do("set_standing", by=1, standing="gone")
    with pytest.raises(Refusal, match="Only the GM"):
        table.do("set_standing", by=1, standing="active")
    assert table.do("set_standing", by=1, standing="active", waive=True).party[1].is_up


def test_allies_go_away_when_their_leader_retires():
    assert led().do("set_standing", standing="retired").party[1].standing == "away"


def test_only_its_leader_rolls_to_keep_an_ally():
    table = Table(hero(), hero(name="Oren")).do("recruit", name="Pip", stats=STATS)
    with pytest.raises(Refusal, match="not Oren’s ally"):
        table.do("keep_ally", 18, by=1, ally=table.party[2].id)


def test_striking_off_an_ally_removes_its_sheet():
    table = led().do("set_standing", by=1, standing="away")
    assert len(table.do("remove_ally", ally=table.party[1].id).party) == 1
