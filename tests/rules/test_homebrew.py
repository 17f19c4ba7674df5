from rules.engine.content import Skill
from tests.heroes import Table, dummy, hero


def test_a_penalty_larger_than_a_riders_flat_damage_leaves_none():
    jab = {"kind": "damage", "dice": "d4-9"}
    skills = [
        Skill(name="Jab", target="enemy", style="melee", effects=[jab]),
        Skill(name="Steady", effects=[{"kind": "rider", "dice": "5"}]),
    ]
    table = Table(hero(custom_skills={each.slug: each for each in skills}), enemies=[dummy()])
    table.do("use_skill", skill="jab", targets=[table.foe.id], riders=["steady"])
    assert table.foe.hp == 100
