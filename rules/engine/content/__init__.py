"""Classes, skills, items and monsters. One schema reads the book, homebrew and imports."""

from rules.engine.content.catalog import Catalog, Content, look_up
from rules.engine.content.classes import CharacterClass
from rules.engine.content.entries import ANY_NUMBER, Entry
from rules.engine.content.gear import Armor, Category, Item, Weapon
from rules.engine.content.monsters import Boss, Form, Hold, Monster, MonsterAttack
from rules.engine.content.powers import Choice, Power, Skill

__all__ = [
    "ANY_NUMBER",
    "Armor",
    "Boss",
    "Catalog",
    "Category",
    "CharacterClass",
    "Choice",
    "Content",
    "Entry",
    "Form",
    "Hold",
    "Item",
    "Monster",
    "MonsterAttack",
    "Power",
    "Skill",
    "Weapon",
    "look_up",
]
