"""A combat action, the counterattack that it draws, and the damage in both directions."""

import pytest

from rules.engine.content import Armor, Weapon
from rules.engine.refusals import Refusal
from tests.arsenal import duel, everyone, losses
from tests.heroes import Table, dummy, hero

PAIRS = [("earth", "air"), ("fire", "ice"), ("water", "lightning"), ("holy", "dark")]
OPPOSED = PAIRS + [pair[::-1] for pair in PAIRS]


def sword(**more):
    return [Weapon(name="Blade", kind="sword", die=8, equipped=True, **more)]


def mail(rating=0, *elements):
    return Armor(name="Mail", rating=rating, elements=elements, equipped=True)


def swipe(**more):
    return {"attacks": [{"name": "Swipe", "dice": "d6", **more}]}


def taken(table, face=5):
    return 20 - table.do("attack", 9).gm("counterattack", face).me.hp


@pytest.mark.parametrize(
    ("face", "damage", "xp", "waiting"),
    [
        (20, 6, 0, ["breakthrough"]),
        (18, 6, 0, []),
        (17, 6, 0, ["counterattack"]),
        (10, 6, 0, ["counterattack"]),
        (9, 0, 1, ["counterattack"]),
        (1, 0, 1, ["catastrophe", "counterattack"]),
    ],
)
def test_an_enemy_answers_only_a_minor_success_or_a_fail(face, damage, xp, waiting):
    table = duel().do("attack", face, 6)
    assert (losses(table), table.me.xp, table.waiting) == ([damage], xp, waiting)


def test_only_a_living_target_counterattacks():
    table = duel(foes=2, foe={"hp": 5})
    first, second = everyone(table)
    table.do("attack", 12, 2, targets=[first])
    with pytest.raises(Refusal, match="cannot make this counterattack"):
        table.gm("counterattack", 3, enemy=second)
    assert table.do("attack", 12, 3, targets=[first]).waiting == []


def test_any_enemy_in_sight_answers_an_action_with_no_target():
    table = duel(foes=3)
    table.gm("edit_enemy", enemy=table.foe.id, hidden=True)
    table.do("roll", 12, skill="tinker", combat=True)
    assert list(table.prompts[0].subjects) == everyone(table)[1:]


def test_a_roll_that_is_not_the_combat_action_draws_nothing():
    assert duel().do("roll", 5, skill="knowledge").waiting == []


def test_the_gm_can_waive_a_counterattack_and_skip_a_reaction():
    table = duel("knight/parry").do("attack", 9)
    assert table.gm("settle", prompt=table.prompts[0].id).me.hp == 20
    table.do("attack", 9).gm("counterattack", 4).gm("settle", prompt=table.prompts[0].id)
    assert (table.me.hp, table.me.sp, table.waiting) == (16, 17, [])


def test_a_reaction_is_offered_only_if_it_can_be_paid_for_and_only_once():
    assert taken(duel("knight/parry", sp=0)) == 5
    table = duel("knight/flawless-parry", sp=1).do("attack", 9).gm("counterattack", 5)
    with pytest.raises(Refusal, match="too much SP"):
        table.do("react", 1, skill="knight/flawless-parry")
    table.do("react", 2, skill="knight/parry")
    with pytest.raises(Refusal, match="No counterattack is waiting"):
        table.do("react", 1, skill="knight/parry")


def test_an_unanswered_counterattack_cannot_be_outrun():
    table = duel("knight/parry").do("attack", 9).gm("counterattack", 5)
    with pytest.raises(Refusal, match="react to the counterattack first"):
        table.do("attack", 18, 8)
    assert table.gm("end_fight").me.hp == 15


def test_moving_on_declines_a_finisher():
    table = duel("scoundrel/*").do("attack", 12, 3, 1).do("end_turn")
    assert (table.me.sp, table.waiting) == (17, ["counterattack"])


@pytest.mark.parametrize(("element", "opposite"), OPPOSED)
@pytest.mark.parametrize(
    ("same", "opposed", "damage"), [(1, 0, 4), (0, 1, 7), (1, 1, 6), (0, 0, 5)]
)
def test_elements_apply_in_both_directions(element, opposite, same, opposed, damage):
    protections = [element] * same + [opposite] * opposed
    dealing = duel(gear=sword(elements=[element]), foe={"elements": protections})
    assert losses(dealing.do("attack", 18, 5)) == [damage]
    assert taken(duel(gear=[mail(0, *protections)], foe=swipe(elements=[element]))) == damage


def test_each_element_rule_applies_once():
    table = duel(gear=sword(elements=["fire", "holy"]), foe={"elements": ["ice", "dark"]})
    assert losses(table.do("attack", 18, 5)) == [5 + 2]


@pytest.mark.parametrize(("foe", "damage"), [({"immune": ["fire"]}, 0), ({"weak": ["fire"]}, 7)])
def test_homebrew_enemies_can_be_immune_or_weak(foe, damage):
    assert losses(duel(gear=sword(elements=["fire"]), foe=foe).do("attack", 18, 5)) == [damage]


@pytest.mark.parametrize(("piercing", "dealt", "suffered"), [(False, 0, 2), (True, 5, 5)])
def test_armor_applies_in_both_directions_unless_pierced(piercing, dealt, suffered):
    table = duel(gear=sword(piercing=piercing), foe={"armor": 7})
    assert losses(table.do("attack", 18, 5)) == [dealt]
    assert taken(duel(gear=[mail(2), mail(2)], foe=swipe(piercing=piercing))) == suffered


def test_piercing_does_not_ignore_elements():
    table = duel(gear=sword(piercing=True, elements=["ice"]), foe={"armor": 3, "elements": ["ice"]})
    assert losses(table.do("attack", 18, 5)) == [4]


def test_the_card_shows_the_arithmetic_and_keeps_defences_for_the_gm():
    table = duel(gear=sword(bonus=1, elements=["fire"]), foe={"armor": 1, "elements": ["ice"]})
    hit = table.do("attack", 18, 6).game.facts[-1]
    assert hit.gm_working == "d8 6 + 1 + 2 opposing element − 1 armor = 8"
    assert hit.working == "d8 6 + 1, 8 after its defences"


def test_a_wall_halves_after_armor_and_lets_the_status_through():
    table = duel("protector/wall", gear=[mail(1)], foe=swipe(statuses=["burn"]))
    table.do("use_skill", 12, skill="protector/wall").gm("counterattack", 6)
    assert (table.me.hp, table.me.statuses) == (20 - (6 - 1) // 2, ("burn",))


def test_an_unspecialized_weapon_rolls_a_d4_and_keeps_its_bonus():
    table = duel("monk", gear=sword(bonus=2))
    with pytest.raises(Refusal, match="A d4 has no face 5"):
        table.do("attack", 18, 5)
    assert losses(table.do("attack", 18, 4)) == [6]


def test_a_grenade_is_the_combat_action_is_spent_on_a_miss_and_draws_a_counterattack():
    table = duel(items=["flame-grenade"] * 2, foe={"elements": ["ice"]})
    assert losses(table.do("use_item", 18, 4, item="flame-grenade")) == [4 + 2]
    assert (table.roll.skill, table.game.fight.fighters[table.me.id].acted) == ("shoot", True)
    table.do("use_item", 9, item="flame-grenade")
    assert ("flame-grenade" in table.me.gear, table.waiting) == (False, ["counterattack"])


def test_a_guard_stops_a_counterattacks_status_twice():
    table = duel(items=["vaccine"], foe=swipe(statuses=["poison"]))
    suffered = [table.do("attack", 9).gm("counterattack", 1).me.statuses for _ in range(3)]
    assert suffered == [(), (), ("poison",)]


def test_a_lazarus_tonic_revives_to_full_hp():
    table = duel(items=["lazarus-tonic"], friends=[hero(hp=0)])
    assert table.do("use_item", item="lazarus-tonic").party[1].hp == 20


def test_the_gm_is_asked_when_the_last_one_falls():
    table = duel(hp=3).do("attack", 9).gm("counterattack", 6)
    assert (table.me.knocked_out, table.waiting) == (True, ["wipe"])


@pytest.mark.parametrize(
    ("action", "fields", "reason"),
    [
        ("use_skill", {"skill": "brute/blood-of-enemies"}, "does not know"),
        ("use_skill", {"skill": "sorcerex/recharge"}, "swapped out"),
        ("use_skill", {"skill": "destroyer/storm", "targets": "all"}, "costs 4 SP"),
        ("attack", {"targets": "dead"}, "already defeated"),
        ("attack", {"targets": "hidden"}, "That target is not here"),
        ("attack", {"targets": "all"}, "reaches one target"),
        ("attack", {}, "Choose a target"),
        ("attack", {"targets": "one", "dice": [21]}, "A d20 has no face 21"),
    ],
)
def test_an_illegal_action_says_why_and_costs_nothing(action, fields, reason):
    table = duel("destroyer/storm", sp=3, foes=4)
    dead, hidden, *others = everyone(table)
    table.gm("edit_enemy", enemy=dead, by=-100).gm("edit_enemy", enemy=hidden, hidden=True)
    aims = {"dead": [dead], "hidden": [hidden], "all": others, "one": others[:1], None: []}
    before = table.game.copy()
    with pytest.raises(Refusal, match=reason):
        table.do(action, **fields | {"targets": aims[fields.get("targets")]})
    assert (table.game.characters, table.game.table) == (before.characters, before.table)


def test_on_paper_a_weapon_a_finisher_and_a_reaction_pay_roll_and_report():
    table = Table(hero("scoundrel/*")).do("attack", 12, 4, 1, 9, riders=["scoundrel/assassination"])
    assert "Knife deals 4 damage" in table.told
    assert "Assassination is lethal" in table.told
    assert "the attack misses" in table.do("react", 1, skill="scoundrel/trash-talk").told
    assert (table.me.sp, table.waiting) == (17 - 5 - 1, [])


class TestHouseRules:
    def test_a_minor_success_deals_half_rounded_up_before_armor(self):
        table = duel(rules={"minor_half_damage": True}, foe={"armor": 1})
        assert losses(table.do("attack", 12, 7)) == [4 - 1]
        assert losses(table.do("attack", 18, 7)) == [3 + 6]

    def test_a_harmful_skill_without_a_roll_rolls_aura(self):
        table = duel("dragoon/fire-breath", rules={"harm_rolls_aura": True})
        table.do("use_skill", 9, skill="dragoon/fire-breath")
        assert (table.roll.skill, losses(table), table.waiting) == ("aura", [0], ["counterattack"])

    def test_a_hit_deals_at_least_1(self):
        table = duel(gear=[mail(2)], foe={"armor": 9}, rules={"minimum_damage_one": True})
        assert (losses(table.do("attack", 18, 2)), taken(table, 1)) == ([1], 1)

    @pytest.mark.parametrize(("on", "damage"), [(False, 5), (True, 7)])
    def test_a_plain_attack_carries_the_enemys_element(self, on, damage):
        rules, foe = {"enemy_own_element": on}, {"elements": ["fire"]}
        assert taken(duel(gear=[mail(0, "ice")], foe=foe, rules=rules)) == damage

    def test_enemies_never_check(self):
        table = duel(rules={"enemies_never_check": True})
        table.gm("edit_enemy", enemy=table.foe.id, inflict="poison").do("end_turn")
        assert "against Poison" not in table.told

    def test_recharge_works_only_in_a_fight(self):
        table = Table(hero("sorcerex", sp=1), recharge_only_in_fights=True)
        with pytest.raises(Refusal, match="only in a fight"):
            table.do("use_skill", 4, skill="sorcerex/recharge")

    def test_counterattacks_happen_by_themselves_and_still_allow_a_reaction(self):
        foe = dummy(attacks=[{"name": "Swipe", "dice": "4"}])
        party = hero(), hero("knight/parry")
        table = Table(*party, enemies=[foe], automatic_counterattacks=True).do("attack", 9)
        assert (table.me.hp, table.waiting) == (16, [])
        assert table.do("attack", 9, by=1).waiting == ["reaction"]
