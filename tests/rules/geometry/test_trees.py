from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.book import book
from rules.engine.content import CharacterClass
from rules.geometry.class_map import lay_out_map
from rules.geometry.trees import lay_out


@st.composite
def classes(draw):
    skills = [{"slug": "s0", "name": draw(st.text("Wi ", min_size=1, max_size=59)) + "x"}]
    for place in range(1, draw(st.integers(1, 23))):
        parent = draw(st.integers(0, place - 1))
        skills.append({"slug": f"s{place}", "name": f"Skill {place}", "requires": f"s{parent}"})
    if draw(st.booleans()):
        skills.append({"name": "Last Word", "mastery": True})
    return CharacterClass(name="Brew", skills=skills)


def is_inside(point, corners):
    sides = zip(corners, (*corners[1:], corners[0]), strict=True)
    x, y = point
    return all((bx - ax) * (y - ay) >= (by - ay) * (x - ax) for (ax, ay), (bx, by) in sides)


def check(crystal):
    gem = lay_out(crystal)
    assert {node.slug for node in gem.nodes} == crystal.by_slug.keys()
    assert {(edge.parent, edge.child) for edge in gem.edges} == {
        (skill.requires or crystal.skills[0].slug, skill.slug) for skill in crystal.skills[1:]
    }
    for node in gem.nodes:
        assert is_inside((node.x, node.y), gem.face)
        assert is_inside(node.label, gem.face)
        assert min(node.box[2:]) >= 48
    for (ax, ay, aw, ah), (bx, by, bw, bh) in combinations((n.box for n in gem.nodes), 2):
        assert ax + aw <= bx or bx + bw <= ax or ay + ah <= by or by + bh <= ay
    for edge in gem.edges:
        (x, top), (_, bottom), _ = edge.points
        for node in gem.nodes:
            if node.slug not in (edge.parent, edge.child) and top < node.y < bottom:
                assert abs(node.x - x) > node.radius
    return gem


@pytest.mark.parametrize("slug", book().classes)
def test_a_class_of_the_book_fits_a_phone_with_its_names_whole(slug):
    crystal = book().classes[slug]
    gem = check(crystal)
    assert gem.width == 360
    for node in gem.nodes:
        assert " ".join(node.lines).replace("- ", "-") == crystal.by_slug[node.slug].name


def test_wide_letters_wrap_sooner():
    skills = [{"name": "Start"}, {"name": "火炎竜巻大爆発乱舞", "requires": "start"}]
    assert lay_out(CharacterClass(name="Brew", skills=skills)).nodes[1].lines == (
        "火炎竜巻大爆発",
        "乱舞",
    )


@given(classes())
def test_any_tree_fits_its_gem_and_nothing_overlaps(crystal):
    check(crystal)


def test_the_class_map_joins_each_prerequisite_to_its_class():
    chart = lay_out_map(book().classes)
    assert len(set(chart.places.values())) == 15
    assert {needed for needed, slug in chart.roads if slug == "hunter"} == {
        "gunslinger",
        "knight",
        "scoundrel",
    }
    assert len(chart.roads) == 11
