"""Skills that change a weapon attack, follow it up, or answer its counterattack."""

import pytest

from rules.engine.refusals import Refusal
from tests.arsenal import GUN, HAMMER, SPEAR, SWORD, duel, everyone, losses, next_round, proves

# The dice are those after the d20.
PAID = [
    ("knight/feint", SWORD, 1, {}, (2, 7), 7, ()),
    ("knight/feint", SWORD, 1, {}, (8, 3), 8, ()),
    ("knight/double-cut", SWORD, 3, {"armor": 1}, (6, 5), 6 + 5 - 1, ()),
    ("gunslinger/frost-shot", GUN, 1, {"elements": ["fire"]}, (4,), 4 + 2, ()),
    ("assassin/flame-shot", GUN, 1, {"elements": ["ice"]}, (4,), 4 + 2, ("burn",)),
    ("assassin/poison-shot", GUN, 1, {"armor": 5}, (4,), 0, ("poison",)),
    ("destroyer/lightning-strike", SWORD, 1, {"elements": ["water"]}, (3, 4), 3 + 4 + 2, ()),
    ("hunter/dark-child", GUN, 1, {"elements": ["holy"]}, (5,), 5 + 2, ()),
    ("hunter/dark-child", SWORD, 1, {"elements": ["dark"]}, (4,), 4 - 1, ()),
]
FREE = [
    ("gunslinger/sharpshooter", GUN, {"armor": 4}, (5,), 5),
    ("gunslinger/sharpshooter", SWORD, {"armor": 3}, (4,), 1),
    ("dragoon/pierce", SPEAR, {"armor": 4}, (7,), 7),
    ("dragoon/pierce", GUN, {"armor": 3}, (4,), 1),
    ("brute/thunderous-blow", HAMMER, {"elements": ["water"]}, (10, 3), 10 + 3 + 2),
    ("brute/thunderous-blow", SWORD, {"elements": ["water"]}, (4, 3), 4),
]


@pytest.mark.parametrize(("skill", "weapon", "sp", "foe", "dice", "damage", "statuses"), PAID)
def test_a_rider_is_paid_for_hit_or_miss(skill, weapon, sp, foe, dice, damage, statuses):
    hit = duel(skill, gear=[weapon], foe=foe).do("attack", 18, *dice, riders=[skill])
    assert (losses(hit), hit.foe.statuses, hit.me.sp) == ([damage], statuses, 17 - sp)
    miss = duel(skill, gear=[weapon], foe=foe).do("attack", 9, riders=[skill])
    assert (losses(miss), miss.foe.statuses, miss.me.sp) == ([0], (), 17 - sp)


@pytest.mark.parametrize(("skill", "weapon", "foe", "dice", "damage"), FREE)
def test_a_free_rider_applies_by_itself_to_its_kind_of_attack(skill, weapon, foe, dice, damage):
    table = duel(skill, gear=[weapon], foe=foe).do("attack", 18, *dice)
    assert (losses(table), table.me.sp) == ([damage], 17)


@pytest.mark.parametrize(
    ("skill", "gear", "hiding", "die"),
    [
        ("scoundrel/stealth-attack", [], (18, 18), 4),
        ("assassin/stealth-shot", [GUN], (18,), 4),
        ("assassin/stealth-shot-plus", [GUN], (18,), 6),
    ],
)
def test_an_attack_from_hiding_adds_one_die_and_ends_the_hiding(skill, gear, hiding, die):
    table = duel(skill, gear=gear).do("roll", *hiding, skill="movement", hide=True)
    with pytest.raises(Refusal, match=f"A d{die} has no face"):
        table.do("attack", 18, 5, die + 1)
    assert losses(table.do("attack", 18, 5, die, die)) == [5 + die]
    assert losses(table.do("attack", 18, 5, die)) == [5 + die + 5]


@pytest.mark.parametrize(
    ("skill", "sp", "targets"), [("assassin/double-shot", 3, 2), ("assassin/multi-shot", 6, 3)]
)
def test_several_targets_share_one_shot(skill, sp, targets):
    table = duel(skill, gear=[GUN], foes=4)
    table.do("attack", 12, 5, riders=[skill], targets=everyone(table)[:targets])
    assert losses(table) == [5] * targets + [0] * (4 - targets)
    assert (table.me.sp, table.waiting) == (17 - sp, ["counterattack"])


@proves("assassin/setup-shot")
def test_a_setup_takes_the_turn_and_the_next_shot_succeeds_unrolled(skill):
    table = duel(skill, gear=[GUN]).do("use_skill", skill=skill)
    fighter = table.game.fight.fighters[table.me.id]
    assert (table.me.sp, fighter.moved, fighter.acted) == (16, True, True)
    next_round(table).do("attack", 6)
    assert (table.roll.outcome, table.roll.special, losses(table)) == ("success", None, [6])
    assert table.do("attack", 6).roll.outcome == "fail"


@proves("brute/throw-hammer")
def test_a_thrown_hammer_rolls_brawn_from_afar_and_returns(skill):
    table = duel(skill, gear=[HAMMER], skills={"brawn": 4}).do("attack", 14, 9, 2, riders=[skill])
    assert (table.roll.skill, table.roll.total, losses(table)) == ("brawn", 18, [9 + 2])
    assert table.game.fight.fighters[table.me.id].near is False
    assert HAMMER in table.me.gear.values()


@proves("brute/blood-of-enemies")
def test_blood_of_enemies_allows_only_melee_and_heals_2_for_each_hit(skill):
    table = duel(skill, gear=[HAMMER], hp=10).do("use_skill", skill=skill)
    assert table.me.sp == 12
    assert table.do("attack", 10, 5, 1).me.hp == 12
    assert table.do("attack", 9).me.hp == 12
    with pytest.raises(Refusal, match="only melee"):
        table.do("attack", 18, 5, 1, riders=["brute/throw-hammer"])
    assert table.gm("end_fight").me.marks == {}


@proves("dragoon/jump")
def test_a_jump_lasts_until_the_next_skill_roll(skill):
    assert duel(skill).do("use_skill", 9, skill=skill).me.marks == {}
    table = duel(skill).do("use_skill", 10, skill=skill)
    assert (table.roll.skill, list(table.me.marks)) == ("movement", ["airborne"])
    assert "airborne" in next_round(table).me.marks
    assert table.do("roll", 12, skill="brawn").me.marks == {}


@proves("dragoon/skewer")
def test_skewer_doubles_before_armor_and_only_from_the_air(skill):
    table = duel(skill, gear=[SPEAR], foe={"armor": 3}).do("use_skill", 18, skill="dragoon/jump")
    assert losses(table.do("attack", 18, 6)) == [6 * 2 - 3]
    assert losses(table.do("attack", 18, 6)) == [9 + 6 - 3]


@proves("scoundrel/rob")
def test_rob_takes_the_enemys_loot_on_7_or_more(skill):
    table = duel(skill)
    table.gm("edit_enemy", enemy=table.foe.id, loot=[{"item": "antidote", "bux": 4}])
    assert "antidote" not in table.do("attack", 18, 1, 6).me.gear
    assert "antidote" in table.do("attack", 18, 1, 7).me.gear
    assert table.do("attack", 18, 1, 10).me.bux == 9 + 4
    assert table.do("attack", 18, 1, 10).waiting == ["ruling"]


@pytest.mark.parametrize(
    ("skill", "gear", "damage_dice"),
    [("scoundrel/assassination", [], (4, 1)), ("assassin/killshot", [GUN], (4,))],
)
def test_a_kill_is_paid_after_the_hit_and_needs_7_on_a_d10(skill, gear, damage_dice):
    table = duel(skill, gear=gear).do("attack", 10, *damage_dice)
    assert (table.me.sp, table.waiting) == (17, ["finisher"])
    table.do("finish", 6, skill=skill)
    assert (table.me.sp, losses(table), table.waiting) == (12, [4], ["counterattack"])
    table.do("attack", 10, *damage_dice).do("finish", 7, skill=skill)
    assert (table.me.sp, table.foe.hp, table.waiting) == (7, 0, [])
    assert duel(skill, gear=gear).do("attack", 9, riders=[skill]).me.sp == 17


@proves("gladiator/killer-blow")
def test_killer_blow_turns_up_to_10_sp_into_damage_after_the_hit(skill):
    table = duel(skill, gear=[SWORD], foe={"armor": 4}).do("attack", 18, 3)
    with pytest.raises(Refusal, match="from 1 to 10"):
        table.do("finish", skill=skill, spend=11)
    table.do("finish", skill=skill, spend=10)
    assert (losses(table), table.me.sp) == ([3 + 10 - 4], 7)


def countered(skill, *gear):
    """A missed attack, answered by a Swipe of 5 that poisons."""
    foe = {"attacks": [{"name": "Swipe", "dice": "d6", "statuses": ["poison"]}]}
    return duel(skill, gear=gear, foe=foe).do("attack", 9).gm("counterattack", 5)


@pytest.mark.parametrize(
    ("skill", "sp", "die"),
    [("knight/parry", 1, 6), ("knight/flawless-parry", 2, 4), ("scoundrel/trash-talk", 1, 6)],
)
def test_a_counterattack_misses_on_a_1(skill, sp, die):
    table = countered(skill)
    assert (table.me.hp, table.me.sp, table.waiting) == (20, 17, ["reaction"])
    with pytest.raises(Refusal, match=f"A d{die} has no face"):
        table.do("react", die + 1, skill=skill)
    me = table.do("react", 1, skill=skill).me
    assert (me.hp, me.sp, me.statuses, table.waiting) == (20, 17 - sp, (), [])
    me = countered(skill).do("react", 2, skill=skill).me
    assert (me.hp, me.sp, me.statuses) == (15, 17 - sp, ("poison",))


@proves("knight/parry")
def test_parry_answers_only_the_counterattack_of_a_melee_roll(skill):
    assert countered(skill, GUN).me.hp == 15
    disarming = duel(skill).do("use_skill", 9, skill="knight/disarm").gm("counterattack", 5)
    assert disarming.waiting == ["reaction"]


@pytest.mark.parametrize(
    ("skill", "face", "hp", "statuses", "xp"),
    [
        ("gladiator/block", 18, 20, (), 1),
        ("gladiator/block", 10, 16, ("poison",), 1),
        ("gladiator/block", 9, 15, ("poison",), 2),
    ],
)
def test_block_rolls_resilience(skill, face, hp, statuses, xp):
    table = countered(skill, GUN).do("react", face, skill=skill)
    me = table.me
    assert (table.roll.skill, me.sp) == ("resilience", 16)
    assert (me.hp, me.statuses, me.xp) == (hp, statuses, xp)


def test_killer_blow_does_not_add_to_a_minimum_of_1_damage():
    skill, rules = "gladiator/killer-blow", {"minimum_damage_one": True}
    table = duel(skill, gear=[SWORD], foe={"armor": 4}, rules=rules).do("attack", 18, 3)
    assert losses(table.do("finish", skill=skill, spend=10)) == [3 + 10 - 4]


def test_a_name_that_ends_a_sentence_takes_no_full_stop():
    table = duel("scoundrel/feeling-lucky").do("use_skill", 8, skill="scoundrel/feeling-lucky")
    assert table.game.facts[1].text == "Mira spends 1 SP on Feeling Lucky?"
