"""Every test in this folder takes the key of the class skill that it proves as `skill`."""

from importlib import import_module
from pathlib import Path

from rules.book import book


def proven_skills():
    for file in Path(__file__).parent.glob("test_*.py"):
        module = import_module(f"tests.rules.engine.class_skills.{file.stem}")
        for test in vars(module).values():
            for mark in getattr(test, "pytestmark", ()):
                names, rows = mark.args
                if names == "skill":
                    yield from rows
                elif names[0] == "skill":
                    yield from (row[0] for row in rows)


def test_every_class_skill_has_a_test():
    taught = {f"{c.slug}/{skill.slug}" for c in book().classes.values() for skill in c.skills}
    assert len(taught) == 113
    assert set(proven_skills()) == taught
