from sheets.models import Character
from sheets.models.prepared import prepared
from tests.factories import make_campaign, make_character


def test_a_query_is_built_once_for_each_shape_and_takes_new_values(gm, player):
    built = []

    @prepared
    def named(campaign, *names, order):
        built.append(order)
        return Character.objects.filter(campaign=campaign, name__in=names).order_by(order)

    def names(*values, order="name"):
        return [each.name for each in named(*values, order=order)]

    here, elsewhere = make_campaign(gm, player), make_campaign(gm, player)
    for campaign, name in ((here, "Ada"), (here, "100%s'"), (elsewhere, "Oren")):
        make_character(player, campaign, name=name)

    assert names(here.pk, "Ada", "Oren") == ["Ada"]
    assert names(elsewhere.pk, "Ada", "Oren") == ["Oren"]
    assert names(here.pk, "Ada", "100%s'") == ["100%s'", "Ada"]
    assert built == ["name"]
    assert names(here.pk, "Ada", "100%s'", order="-name") == ["Ada", "100%s'"]
    assert names(here.pk, "Ada") == ["Ada"]
