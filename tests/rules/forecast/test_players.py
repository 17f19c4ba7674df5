import pytest

from rules.book import book
from rules.engine.actions.fights import Foe
from rules.engine.content import Skill
from rules.engine.refusals import Refusal
from rules.forecast import fights
from rules.forecast.fights import MAX_ROUNDS, Matchup, Simulation
from tests.heroes import Table, dummy, hero


def simulation(*party, foes=None, **settings):
    foes = foes or [Foe(monster=dummy(hp=30))]
    return Simulation(Matchup.of(Table(*party).game, foes, **settings))


def story(*party, foes=None, fights=1):
    played = simulation(*party, foes=foes)
    return " ".join(fact.text for n in range(fights) for fact in played.play(1, n).facts)


def first_use(*party, foes=None):
    return story(*party, foes=foes).partition("Mira uses ")[2].partition(".")[0]


def test_a_player_uses_the_best_attack_that_they_can_afford():
    armored = [Foe(monster=dummy(armor=4))]
    assert first_use(hero("sorcerex/icicle", "sorcerex/dirt-clod"), foes=armored).startswith("Ici")
    assert "Double-Cut" in first_use(hero("knight/double-cut"))
    assert "Double-Cut" not in first_use(hero("knight/double-cut", sp=2))


def test_a_crowd_draws_an_attack_on_all_of_them():
    crowd = [Foe(monster=dummy(), count=3)]
    use = first_use(hero("warrior/blast-radius"), foes=crowd)
    assert use == "Blast Radius on Dummy 1, Dummy 2 and Dummy 3"


def test_the_badly_hurt_drink_a_potion_and_the_healthy_do_not():
    assert first_use(hero(hp=8)) == "Potion"
    assert first_use(hero(hp=9)) != "Potion"


def test_a_healer_revives_and_heals_others():
    assert first_use(hero("protector", items=()), hero(name="Ash", hp=2, items=())) == "Heal on Ash"
    assert "Mira uses Revival on Ash" in story(
        hero("protector/revival"), hero(name="Ash", hp=0), fights=5
    )


def test_players_react_and_finish():
    assert "SP on Parry" in story(hero("knight/parry"))
    assert "SP on Assassination" in story(hero("scoundrel/*"), fights=5)


def test_hidden_enemies_come_out_and_a_mechanism_falls():
    boss = dummy(hp=5, attacks=[], boss={"kind": "shielded", "mechanism": "Pylon"})
    foes = [Foe(monster=boss), Foe(monster=dummy(hp=1, attacks=[]), hidden=True)]
    fight = simulation(hero(), foes=foes).play(1, 0).fight
    assert fight.is_won
    assert fight.round > 2


def test_a_fight_that_nobody_can_win_is_called_off():
    tally = simulation(hero(), foes=[Foe(monster=dummy(armor=50, attacks=[]))]).tally(1, 0)
    assert (tally["win"], tally["wipe"], tally["rounds"]) == (0, 0, MAX_ROUNDS)


def test_a_forecast_needs_someone_standing_unless_they_rest_first():
    with pytest.raises(Refusal, match="on their feet"):
        simulation(hero(hp=0))
    assert simulation(hero(hp=0), rested=True).matchup.game.party[0].hp == 20


def test_a_forecast_leaves_the_real_game_alone():
    game = Table(hero(), enemies=["dark-wolf"]).game
    before = game.copy()
    Simulation(Matchup.of(game, ["ghost"], rested=True)).play(1, 0)
    assert (game.characters, game.table) == (before.characters, before.table)


def test_no_class_attempts_anything_illegal_against_any_monster(monkeypatch):
    monkeypatch.setattr(fights, "suppress", lambda _, allow=fights.suppress: allow())
    classes, monsters = list(book().classes), list(book().monsters)
    items = ("potion", "concoction", "antidote", "flame-grenade", "lazarus-tonic", "medicine")
    for place in range(len(classes)):
        party = [hero(f"{classes[place - back]}/*", items=items, hp=12) for back in range(2)]
        played = simulation(*party, foes=monsters[place :: len(classes)])
        for number in range(8):
            tally = played.tally(place, number)
            assert tally["win"] + tally["wipe"] == 1 or tally["rounds"] == MAX_ROUNDS


def test_homebrew_that_is_refused_does_not_stop_the_forecast():
    purge = Skill(
        name="Purge",
        target="enemy",
        effects=[
            {"kind": "damage", "dice": "20"},
            {"kind": "status", "statuses": ["bleed", "numb"]},
            {"kind": "cure", "only_one": True},
        ],
    )
    played = simulation(hero(custom_skills={"purge": purge}))
    assert played.tally(1, 0)["win"] == 1
