"""A whole campaign, played through the pages alone by a GM and five players."""

from tests.browser.campaign import beginnings, endings, fights
from tests.browser.campaign.people import Person, Table, Typist


def test_a_whole_campaign_is_played_within_the_tap_budgets(laptop, phone, monkeypatch):
    # A tap waits for its button to hold still, so only Mira's phone keeps its animations.
    still = {"reduced_motion": "reduce"}
    table = Table(
        gm=Person(laptop(**still)),
        mira=Person(phone()),
        oriel=Person(phone(**still)),
        pim=Typist(phone(**still)),
        sable=Person(phone(color_scheme="light", **still)),
    )
    monkeypatch.setattr("rules.engine.dice.SystemRandom", lambda: table.dice)

    beginnings.the_gm_opens_a_table(table)
    beginnings.the_gm_prepares_five_areas_and_three_fights(table)
    beginnings.four_friends_join_and_make_characters(table)
    beginnings.a_fifth_plays_on_paper(table)
    beginnings.the_party_shops_at_the_inn(table)
    beginnings.a_dog_follows_them_down_the_road(table)
    fights.wolves_at_the_gate(table)
    fights.oriel_falls_in_the_gear_hall_and_gets_up(table)
    endings.they_rest_and_grow(table)
    fights.the_dragon_in_the_belfry(table)
    endings.the_scenario_ends_and_the_dog_stays(table)
    endings.bram_takes_his_sheet_home(table)
