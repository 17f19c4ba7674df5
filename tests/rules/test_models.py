import pytest
from django.db import transaction

from rules.book import book
from rules.engine.content import Content, Item, Monster
from rules.engine.refusals import Refusal
from rules.models import KINDS, Pack, catalog_of, stored


@pytest.fixture
def pack(db):
    return Pack.objects.create()


def monsters(**hp):
    return Content(monsters=[Monster(name=name, hp=each) for name, each in hp.items()])


def catalog(pack):
    return catalog_of(pack.id, pack.revision)


def test_whatever_the_book_holds_survives_storage():
    for kind, shelf in KINDS.items():
        for entry in getattr(book(), kind).values():
            assert shelf.schema.model_validate(stored(entry)) == entry


def test_putting_an_entry_again_updates_it(pack):
    pack.put(monsters(Imp=3, Ogre=20))
    pack.put(monsters(Imp=4))
    assert [(m.name, m.hp) for m in pack.content().monsters] == [("Imp", 4), ("Ogre", 20)]


def test_a_homebrew_monster_shadows_the_books_until_it_is_removed(pack):
    pack.put(monsters(Ghost=30))
    assert catalog(pack).monsters["ghost"].hp == 30
    pack.remove("monsters", "ghost")
    assert catalog(pack).monsters["ghost"].hp == 7


def test_an_item_cannot_take_a_slug_of_the_book(pack):
    with pytest.raises(Refusal, match="already has the item “Potion”"):
        pack.put(Content(items=[Item(name="Potion")]))


def test_a_known_revision_needs_no_query(pack, django_assert_num_queries):
    first = catalog(pack)
    with django_assert_num_queries(0):
        assert catalog(pack) is first


def test_a_change_that_was_rolled_back_is_never_served(pack):
    with transaction.atomic():
        pack.put(monsters(Imp=3))
        catalog(pack)
        transaction.set_rollback(True)
    pack.refresh_from_db()
    pack.put(monsters(Ogre=20))
    assert "imp" not in catalog(pack).monsters
