"""Skills of two crystals, meeting in one attack."""

import pytest

from rules.engine.refusals import Refusal
from tests.arsenal import GUN, HAMMER, SWORD, duel, everyone, losses

FLAMING = SWORD.model_copy(update={"elements": ("fire",)})
THROW = "brute/throw-hammer"


def wielding(weapon, *known, **figures):
    return duel(*known, gear=[weapon], foe=figures)


def test_killer_blow_is_not_offered_or_paid_for_against_an_immune_enemy():
    table = wielding(FLAMING, "gladiator/*", immune=["fire"]).do("attack", 18, 5)
    assert table.waiting == []
    table.do("use_skill", 18, 5, skill="gladiator/killer-blow", spend=10)
    assert (losses(table), table.me.sp) == ([0], 17)


def test_killer_blow_adds_to_an_element_that_gets_through():
    table = wielding(FLAMING, "gladiator/*", immune=["ice"]).do("attack", 18, 5)
    assert losses(table.do("finish", skill="gladiator/killer-blow", spend=10)) == [5 + 10]


def test_immunity_to_an_element_is_no_defence_against_assassination():
    table = wielding(FLAMING, "scoundrel/*", immune=["fire"]).do("attack", 18, 4, 1)
    assert table.do("finish", 7, skill="scoundrel/assassination").foe.hp == 0


def test_killshot_can_follow_a_barrage():
    table = duel("gunslinger/*", "assassin/*", gear=[GUN], foes=2)
    table.do("use_skill", 12, 8, skill="gunslinger/barrage").do("split")
    table.do("finish", 7, skill="assassin/killshot", target=everyone(table)[1])
    assert (losses(table), table.me.sp, table.waiting) == ([5, 100], 17 - 5 - 5, ["counterattack"])


def test_a_thrown_hammer_is_a_ranged_attack_so_feint_and_parry_do_not_apply():
    table = wielding(HAMMER, "knight/*", THROW)
    with pytest.raises(Refusal, match="Feint cannot be added to a throw"):
        table.do("attack", 18, 5, 5, 1, riders=[THROW, "knight/feint"])
    table.do("attack", 12, 5, 1, riders=[THROW]).gm("counterattack", 3)
    assert (table.waiting, table.me.hp) == ([], 20 - 3)


def test_pierce_does_not_fly_with_a_thrown_hammer():
    table = wielding(HAMMER, "knight", THROW, "dragoon/pierce", armor=2)
    assert losses(table.do("attack", 18, 5, 1, riders=[THROW])) == [5 + 1 - 2]


def test_blood_of_enemies_allows_a_skill_that_rolls_melee():
    table = wielding(HAMMER, "knight/*", "brute/*").adjust("hp", -10)
    table.do("use_skill", skill="brute/blood-of-enemies")
    table.do("use_skill", 18, 4, skill="knight/earthquake")
    assert (losses(table), table.me.hp) == ([4], 10 + 2)
