"""Skills that make a roll Epic, or let another skill be rolled in its place."""

import pytest

from rules.engine.refusals import Confirm, Refusal
from rules.engine.rolls import alternatives
from tests.arsenal import GUN, HAMMER, SPEAR, SWORD, duel, losses, proves
from tests.heroes import Table, hero

BY_STORY = [
    ("engineer/design-flaw", ["knowledge"], "tinker"),
    ("engineer/mechanic", ["deduction", "knowledge", "tinker"], "brawn"),
    ("engineer/chauffeur", ["tinker"], "movement"),
    ("gunslinger/threaten", ["diplomacy"], "shoot"),
    ("knight/help-the-helpless", ["brawn", "diplomacy", "aura"], None),
    ("scoundrel/con-artist", ["diplomacy"], "movement"),
    ("scoundrel/steal", ["movement"], "diplomacy"),
    ("brute/wilderness-savagery", ["resilience"], "willpower"),
    ("gladiator/dominus", ["melee", "sense", "tinker"], None),
    ("gladiator/i-am-spartacus", ["diplomacy"], "melee"),
]
BY_ENEMY_TYPE = [
    ("gunslinger/hunter", "animal", GUN, SWORD),
    ("assassin/hunter", "animal", GUN, SWORD),
    ("dragoon/dragon-slayer", "reptilian", SPEAR, GUN),
    ("gladiator/beast-killer", "animal", SWORD, None),
    ("hunter/death-hunt", "undead", GUN, None),
    ("hunter/monster-slayer", "monster", SWORD, None),
]


@pytest.mark.parametrize(("skill", "helped", "unhelped"), BY_STORY)
def test_a_story_skill_is_epic_when_the_table_says_that_it_applies(skill, helped, unhelped):
    table = Table(hero(skill))
    for rolled in helped:
        assert table.do("roll", 3, 18, skill=rolled, toggles=[skill]).roll.outcome == "success"
        assert table.do("roll", 3, 18, skill=rolled).roll.faces == (3,)
    if unhelped:
        assert table.do("roll", 3, 18, skill=unhelped, toggles=[skill]).roll.faces == (3,)
    assert table.me.sp == 17


@pytest.mark.parametrize(("skill", "kind", "weapon", "wrong_weapon"), BY_ENEMY_TYPE)
def test_an_attack_on_the_hunted_type_is_epic_by_itself(skill, kind, weapon, wrong_weapon):
    table = duel(skill, gear=[weapon], foe={"types": [kind]}).do("attack", 3, 18, 4)
    assert (table.roll.outcome, losses(table)) == ("success", [4])
    other = duel(skill, gear=[weapon], foe={"types": ["human"]}).do("attack", 3, 18, 4)
    assert (other.roll.faces, losses(other)) == ((3,), [0])
    if wrong_weapon:
        table = duel(skill, gear=[wrong_weapon], foe={"types": [kind]})
        assert table.do("attack", 3, 18, 4).roll.faces == (3,)


@proves("gladiator/dominus")
def test_defying_the_stored_master_is_tragic(skill):
    table = Table(hero(skill)).do("choose", skill=skill, value="Queen Ilse")
    assert table.me.choices == {"dominus": "Queen Ilse"}
    assert table.do("roll", 18, 3, skill="brawn", toggles=[f"{skill}/tragic"]).roll.kept == 3


def test_a_master_is_not_changed_lightly():
    dominus = {"skill": "gladiator/dominus"}
    table = Table(hero("gladiator")).do("choose", value="Queen Ilse", **dominus)
    with pytest.raises(Confirm, match="bound to Queen Ilse"):
        table.do("choose", value="Duke Orm", **dominus)
    table.do("choose", value="Duke Orm", confirm=True, **dominus)
    assert table.me.choices == {"dominus": "Duke Orm"}


@proves("gladiator/contest-of-champions")
def test_attacks_in_a_tournament_are_epic(skill):
    table = duel(skill, gear=[SWORD]).do("attack", 3, 18, 6, toggles=[skill])
    assert losses(table) == [6]
    assert table.do("roll", 3, 18, skill="sense", toggles=[skill]).roll.faces == (3,)


@proves("scoundrel/shadows")
def test_hiding_is_epic(skill):
    table = duel(skill).do("roll", 3, 18, skill="movement", hide=True)
    assert (table.roll.kept, list(table.me.marks)) == (18, ["hidden"])
    assert table.do("roll", 3, 18, skill="movement").roll.faces == (3,)


@proves("dragoon/survey")
def test_sense_is_epic_only_while_airborne(skill):
    table = Table(hero(skill)).do("use_skill", 18, skill="dragoon/jump")
    assert table.do("roll", 3, 18, skill="sense").roll.kept == 18
    assert table.do("roll", 3, 18, skill="sense").roll.kept == 3


@proves("hunter/destined-for-life")
def test_one_sp_makes_the_revive_roll_epic(skill):
    table = Table(hero(skill, hp=0)).do("revive", 3, 18, 4, toggles=[skill])
    assert (table.me.hp, table.me.sp) == (4 + 1, 16)


@proves("hunter/possessed")
def test_every_roll_is_epic_and_costs_1_hp_until_the_demon_is_dismissed(skill):
    table = Table(hero(skill)).do("use_skill", skill=skill)
    assert (table.me.hp, table.me.sp) == (20, 17 - 13)
    assert table.do("roll", 3, 18, skill="brawn").roll.kept == 18
    assert table.do("roll", 12, 2, skill="tinker").me.hp == 18
    table.do("end_mark", mark="possessed").do("roll", 12, 18, skill="brawn")
    assert (table.roll.kept, table.me.hp) == (12, 18)


@proves("brute/brute-force")
def test_brawn_stands_in_for_melee(skill):
    table = duel(skill, gear=[HAMMER], skills={"brawn": 5}).do("attack", 13, 9, roll_with="brawn")
    assert (table.roll.total, table.roll.outcome, losses(table)) == (18, "success", [9])
    with pytest.raises(Refusal, match="rolls Melee"):
        duel("knight").do("attack", 13, 4, roll_with="brawn")


@proves("brute/intimidate")
def test_brawn_stands_in_for_diplomacy(skill):
    table = Table(hero(skill, skills={"brawn": 5}))
    assert alternatives(table.game, table.me, "diplomacy") == {"brawn": "Intimidate"}
    assert table.do("roll", 13, skill="brawn").roll.outcome == "success"


def test_the_demon_outlasts_a_fight():
    table = duel("hunter/possessed").do("use_skill", skill="hunter/possessed").gm("end_fight")
    assert (table.do("roll", 3, 18, skill="brawn").roll.kept, table.me.hp) == (18, 19)
