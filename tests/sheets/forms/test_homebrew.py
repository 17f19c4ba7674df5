"""The forms are drawn, read as a browser would send them, and parsed again."""

import pytest
from bs4 import BeautifulSoup
from django.http import QueryDict
from django.template import engines

from rules.book import book
from rules.engine.content import Armor, Boss, Form, Monster, Weapon
from rules.engine.effects import Effect
from rules.engine.refusals import Invalid
from rules.homebrew import on_sale
from rules.models import KINDS
from sheets.forms.homebrew import layouts
from sheets.forms.homebrew.effects import EFFECTS
from sheets.forms.homebrew.entries import entry_from, values_of

DRAW = (
    '{% from "homebrew/controls.html" import fields %}{{ fields(layout, values, classes=classes) }}'
)


def submitted(html):
    form = QueryDict(mutable=True)
    for control in BeautifulSoup(html, "html.parser").select("input, select, textarea"):
        if control.name == "select":
            value = (control.find("option", selected=True) or control.option)["value"]
        else:
            value = control.get("value", control.text)
        if control.get("type") != "checkbox" or control.has_attr("checked"):
            form.appendlist(control["name"], value)
    return form


def through_its_form(entry, template):
    layout, values = values_of(entry)
    classes = [(slug, slug) for slug in entry.prerequisites] if layout is layouts.CLASS else []
    html = template.render({"layout": layout, "values": values, "classes": classes})
    return entry_from(layout, submitted(html))


@pytest.fixture(scope="module")
def template():
    return engines["jinja2"].from_string(DRAW)


def as_sets(data):
    """Ticked boxes come back in the form's order."""
    if isinstance(data, dict):
        return {key: as_sets(value) for key, value in data.items()}
    if isinstance(data, tuple):
        return set(data) if all(isinstance(each, str) for each in data) else [*map(as_sets, data)]
    return data


@pytest.mark.parametrize("kind", KINDS)
def test_the_forms_can_make_everything_in_the_book(kind, template):
    entries = list(getattr(book(), kind).values())
    for entry in entries if kind != "monsters" else entries[::8]:
        made = through_its_form(entry, template)
        assert as_sets(made.model_dump()) == as_sets(entry.model_dump())


@pytest.mark.parametrize(
    "entry",
    [
        on_sale(Weapon(name="Frostbrand", kind="sword", die=8, bonus=1, price=21, note="Cold.")),
        on_sale(Armor(name="Ash Mail", rating=2, elements=["fire"], price=14)),
        Monster(
            name="Larva",
            hp=5,
            immune=["ice"],
            boss=Boss(kind="transformer", countdown=3, forms=[Form(name="Moth", hp=30)]),
        ),
    ],
    ids=lambda entry: entry.name,
)
def test_the_forms_make_what_the_book_lacks(entry, template):
    assert through_its_form(entry, template) == entry


def test_every_kind_of_effect_has_a_form_with_all_its_fields():
    assert {layout.schema for layout in EFFECTS} == set(Effect.__origin__.__args__)
    for layout in EFFECTS:
        assert {*layout.controls, "kind"} == set(layout.schema.model_fields)


def test_a_skill_without_a_target_gets_the_one_that_suits_its_effects():
    form = QueryDict("name=Zap&effects=damage:a&effects.a.dice=d6&effects.a.on=success")
    assert entry_from(layouts.SKILL, form).target == "enemy"


def test_a_skill_whose_parent_was_removed_hangs_on_the_starting_skill():
    form = QueryDict(
        "name=Bard&skills=class-skill:a&skills=class-skill:m&skills=class-skill:c"
        "&skills.a.name=Hum&skills.m.name=Opera&skills.m.mastery=true"
        "&skills.c.name=Sing&skills.c.requires=b"
    )
    skills = entry_from(layouts.CLASS, form).skills
    assert [(s.slug, s.requires) for s in skills] == [
        ("hum", None),
        ("sing", "hum"),
        ("opera", None),
    ]


@pytest.mark.parametrize(
    ("sent", "field", "why"),
    [
        ("hp=3", "name", "Name: This is needed."),
        ("name=Imp&hp=0", "hp", "HP: The least is 1."),
        ("name=Imp&hp=many", "hp", "HP: Write a whole number."),
        (
            "name=Imp&hp=3&attacks=attack:x&attacks.x.name=Poke&attacks.x.dice=2x6",
            "attacks.x.dice",
            "Damage: “2x6” is not a dice formula. Write it like 2d6+1.",
        ),
        ("name=Imp&hp=3" + "&attacks=attack:x" * 13, "attacks", "Attacks: There is room for 12."),
    ],
)
def test_a_fault_names_its_control(sent, field, why):
    with pytest.raises(Invalid) as fault:
        entry_from(layouts.MONSTER, QueryDict(sent))
    assert (fault.value.field, str(fault.value)) == (field, why)
