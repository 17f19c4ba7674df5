"""The Crystals, Gear and Allies tabs."""

from html import escape

import pytest

from rules.book import book
from rules.engine.content import CharacterClass, Content, Weapon
from sheets import access, play
from sheets.models import Character
from sheets.play import homebrew
from tests.factories import do, make_character

STATS = {"stats.grace": 2, "stats.intellect": 0, "stats.might": 6, "stats.spirit": 4}
FOR_ALL = (
    "crystals/",
    "crystals/map/?goal=hunter",
    "crystals/skill/?skill=knight/parry",
    "gear/",
    "allies/",
    "manage/",
)
FOR_ITS_PLAYER = (
    "level-up/", "crystals/samples/", "crystals/write/", "gear/piece/?item=potion", "gear/add/",
    "gear/bux/", "gear/shop/", "gear/shop/item/?item=basic-weapon", "gear/forge/",
    "gear/forge/price/", "allies/recruit/",
)  # fmt: skip
FOR_THE_GM = ("manage/figures/", "manage/crystals/")


@pytest.fixture
def mira(player, campaign):
    return make_character(player, campaign, "knight/parry", xp=3)


@pytest.fixture
def read(client_for, player):
    def read(character, path="", user=player):
        response = client_for(user).get(f"/characters/{character.pk}/{path}")
        assert response.status_code == 200
        return response.content.decode()

    return read


def state(user, character):
    return access.seat_beside(user, character.pk).character(character.pk)


def test_each_page_is_for_those_who_may_use_it(client_for, mira, gm, player, teammate, outsider):
    every = (*FOR_ALL, *FOR_ITS_PLAYER, *FOR_THE_GM)
    for user, allowed in (
        (gm, every),
        (player, FOR_ALL + FOR_ITS_PLAYER),
        (teammate, FOR_ALL),
        (outsider, ()),
    ):
        client = client_for(user)
        answers = {path: client.get(f"/characters/{mira.pk}/{path}").status_code for path in every}
        assert answers == {path: 200 if path in allowed else 404 for path in every}


def test_a_teammate_reads_but_gets_no_buttons(read, mira, teammate):
    for path in FOR_ALL:
        assert f"/characters/{mira.pk}/act/" not in read(mira, path, teammate)


def test_an_ally_has_skills_gear_and_figures_but_no_class(client_for, mira, gm):
    do(gm, mira, "recruit", name="Pip", stats={"grace": 2, "intellect": 0, "might": 6, "spirit": 4})
    ally, client = Character.objects.get(name="Pip"), client_for(gm)
    for path in (
        "crystals/",
        "gear/",
        "gear/shop/",
        "gear/forge/",
        "manage/",
        "manage/figures/",
        "level-up/",
    ):
        assert client.get(f"/characters/{ally.pk}/{path}").status_code == 200
    for path in ("crystals/map/", "allies/"):
        assert client.get(f"/characters/{ally.pk}/{path}").status_code == 404


@pytest.mark.parametrize(
    "path",
    ["crystals/skill/?skill=knight/x", "crystals/skill/", "gear/piece/?item=%00",
     "gear/piece/?item=potion&stash", "gear/shop/item/?item=x",
     "gear/forge/price/?weapon.die=7", "gear/forge/price/?weapon=x"],
)  # fmt: skip
def test_a_panel_for_something_that_is_not_there_is_404(client_for, player, mira, path):
    assert client_for(player).get(f"/characters/{mira.pk}/{path}").status_code == 404


def test_the_banner_shows_while_a_level_can_be_taken(read, mira, player, gm, campaign):
    assert "A level-up is ready." in read(mira)
    do(gm, campaign, "start_fight", enemies=["dark-wolf"])
    assert "level-ready" not in read(mira)
    assert "until the fight is over" in read(mira, "level-up/")


def test_the_level_panel_gives_results_and_reasons(read, mira):
    panel = read(mira, "level-up/")
    for words in (
        "Max HP 20 → 21–24",
        "Max SP 17 → 18–21",
        "Flawless Parry",
        "Master Knight first.",
    ):
        assert words in panel


def test_only_the_gm_is_offered_a_free_level(read, mira, gm):
    assert "costs no XP" in read(mira, "level-up/?waive", gm)
    assert "costs no XP" not in read(mira, "level-up/?waive")


def test_a_tree_tells_a_screen_reader_where_each_skill_stands(read, mira):
    tab = read(mira, "crystals/")
    for label in (
        "Disarm, starting skill, known",
        "Flawless Parry, after Parry, reachable",
        "Earthquake, mastery, locked",
    ):
        assert f'aria-label="{label}"' in tab


def test_every_skill_of_the_book_has_a_panel(read, player):
    for slug, each in book().classes.items():
        master = make_character(player, None, f"{slug}/*")
        for skill in each.skills:
            assert escape(skill.name) in read(master, f"crystals/skill/?skill={slug}/{skill.slug}")


def test_the_map_counts_the_levels_to_a_goal(read, mira):
    # 6 more for Knight, 7 for Gunslinger, 8 for Scoundrel and 1 for Hunter.
    page = read(mira, "crystals/map/?goal=hunter")
    assert "<b>22 levels</b>" in page
    assert page.count('class="place ') == 15


def test_a_homebrew_class_gets_a_gem_that_outlives_it(read, mira, gm, campaign):
    skills = [{"name": "<b>Hum</b>"}, {"name": "Chorus", "requires": "bhumb"}]
    brews = [
        CharacterClass(name="Singer", skills=skills),
        CharacterClass(name="Diva", skills=skills, prerequisites=["singer"]),
    ]
    play.change(gm, campaign.pk, lambda seat: homebrew.store(seat, Content(classes=brews)) and None)
    do(gm, mira, "set_crystal", crystal="singer")
    for slug in ("diva", "singer"):
        play.change(gm, campaign.pk, lambda seat, slug=slug: homebrew.remove(seat, "classes", slug))
    for path in ("crystals/", "crystals/map/?goal=singer", "crystals/skill/?skill=singer/bhumb"):
        page = read(mira, path)
        assert "&lt;b&gt;Hum" in page
        assert "<b>Hum" not in page


def test_a_custom_skill_is_written_and_then_rewritten(client_for, read, mira, player):
    address, client = f"/characters/{mira.pk}/crystals/save/", client_for(player)
    form = {
        "name": "Mend",
        "cost": 2,
        "effects": "restore:0",
        "effects.0.amount": "d6",
        "effects.0.on": "success",
    }
    assert "HX-Redirect" in client.post(address, form)
    assert 'value="d6"' in read(mira, "crystals/write/?skill=mend")
    assert (
        client.post(address, form | {"effects.0.amount": "d7x"}).json()["field"]
        == "effects.0.amount"
    )
    client.post(address, form | {"name": "Knit", "replaces": "mend"})
    (skill,) = state(player, mira).custom_skills.values()
    assert (skill.name, skill.cost, skill.is_usable) == ("Knit", 2, True)


def test_gear_shows_charges_and_why_a_weapon_rolls_d4(read, player):
    rifle = Weapon(name="Rifle", kind="gun", die=8)
    tab = read(make_character(player, items=["vaccine", "vaccine"], gear=[rifle]), "gear/")
    assert "4 charges" in tab
    assert "rolls d4, not d8" in tab


def test_the_shop_has_all_56_items_and_says_what_is_too_dear(read, mira):
    shop = read(mira, "gear/shop/")
    assert shop.count('aria-label="Buy ') == 56
    assert "Potion takes 10 bux, and Mira has 9." in shop
    assert read(mira, "gear/shop/?q=grenade").count('aria-label="Buy ') == 8


def test_the_forge_quotes_the_books_formula(read, mira):
    design = "weapon.kind=bow&weapon.die=8&weapon.bonus=1&weapon.elements=ice&weapon.statuses=numb"
    quote = read(mira, f"gear/forge/price/?{design}")
    assert "33 bux</b>" in quote
    assert "rolls d4, not d8" in quote


@pytest.mark.parametrize(("weapon", "held"), [("", []), ("Fangs", ["Fangs"])])
def test_an_ally_is_recruited_with_a_weapon_only_if_it_is_named(
    client_for, read, mira, player, weapon, held
):
    form = {"name": "Pip", "hp": "", "weapon.name": weapon, "weapon.die": 6, **STATS}
    assert (
        client_for(player).post(f"/characters/{mira.pk}/allies/recruit/", form).status_code == 200
    )
    ally = state(player, Character.objects.get(name="Pip"))
    assert [each.name for each in ally.gear.values()] == held
    assert f'href="/characters/{ally.id}/"' in read(mira, "allies/")
    assert "Diplomacy" in read(mira, f"roll/?action=keep_ally&ally={ally.id}")
