"""An entry into a form's values, and the submitted form into an entry.

A field is named by its path, such as `attacks.2.dice`. Each row also sends `layout:key` under
the name of its list, so rows can come and go without renaming the others.
"""

import re
from typing import Any

from django.http import QueryDict
from pydantic import ValidationError

from rules.engine.content import Armor, CharacterClass, Entry, Item, Monster, Power, Weapon
from rules.engine.refusals import Invalid
from rules.engine.schema import Schema, slug_of
from rules.homebrew import on_sale, plainly, sold_by, usual_target
from sheets.forms.homebrew import layouts
from sheets.forms.homebrew.controls import Control, Layout


def values_of(entry: Entry, *, copy: bool = False) -> tuple[Layout, dict[str, Any]]:
    """The form that suits an entry, and what to fill it with. A copy starts with no slugs."""
    gear = sold_by(entry) if isinstance(entry, Item) else None
    values = (gear or entry).model_dump(mode="json")
    if isinstance(entry, CharacterClass):
        rows = {skill.slug: str(row) for row, skill in enumerate(entry.skills)}
        for skill in values["skills"]:
            skill.update(requires=rows.get(skill["requires"]), slug="" if copy else skill["slug"])
    by_schema: dict[type, Layout] = {
        Monster: layouts.MONSTER,
        Item: layouts.ITEM,
        Weapon: layouts.WEAPON,
        Armor: layouts.ARMOR,
        CharacterClass: layouts.CLASS,
    }
    return by_schema.get(type(gear or entry), layouts.SKILL), values


def entry_from(layout: Layout, form: QueryDict) -> Entry:
    made = _read(layout, form, "")
    if isinstance(made, Weapon | Armor):
        return on_sale(made)
    assert isinstance(made, Entry)
    return made


def _read(layout: Layout, form: QueryDict, prefix: str) -> Schema:
    values = {name: _value(each, form, prefix + name) for name, each in layout.controls.items()}
    if issubclass(layout.schema, Power):
        values["target"] = _target(values, prefix)
    if layout is layouts.CLASS_SKILL:
        values["slug"] = form.get(f"{prefix}slug")
    if layout is layouts.CLASS:
        values["skills"] = _tree(values["skills"], form)
    try:
        return layout.schema.model_validate({k: v for k, v in values.items() if v is not None})
    except ValidationError as error:
        # The slug is missing only because the name is.
        fault = min(error.errors(), key=lambda each: each["loc"] == ("slug",))
        control = layout.controls.get(str(next(iter(fault["loc"]), "")))
        about = control or next(iter(layout.controls.values()))
        label = control.label if control else layout.title
        raise Invalid(f"{label}: {plainly(fault)}", prefix + about.name) from None


def _value(control: Control, form: QueryDict, path: str) -> Any:
    text = form.get(path, "").strip()
    match control.widget:
        case "rows":
            rows = [
                _read(layout, form, f"{path}.{key}.") for layout, key in _rows(control, form, path)
            ]
            return next(iter(rows), None) if control.single else rows
        case "ticks" | "classes":
            return form.getlist(path)
        case "names":
            return [name for name in re.split(r"\s*,\s*", text) if name]
        case "tick":
            return bool(text)
        case "slug":
            return text and slug_of(text)
        case "number":
            return text.replace("−", "-") or None
    return text or None


def _rows(control: Control, form: QueryDict, path: str) -> list[tuple[Layout, str]]:
    sent = [row.partition(":") for row in form.getlist(path)]
    if len(sent) > control.most:
        raise Invalid(f"{control.label}: There is room for {control.most}.", path)
    if any(layout not in control.rows for layout, _, _ in sent):
        raise Invalid("This form is out of date. Reload the page.", path)
    return [(control.rows[layout], key) for layout, _, key in sent]


def _target(values: dict[str, Any], prefix: str) -> str | None:
    needs_roll = any(
        "success" not in getattr(each, "on", ["success"]) for each in values["effects"]
    )
    if needs_roll and not values["roll"]:
        raise Invalid("Roll: An effect happens only on a Minor Success or a Fail.", f"{prefix}roll")
    target: str | None = values["target"] or usual_target(values["effects"])
    return target or ("none" if values["roll"] else None)


def _tree(skills: list[Any], form: QueryDict) -> list[Any]:
    """The form connects skills by their rows; one left unconnected hangs on the starting skill."""
    keys = [key for _, key in _rows(layouts.CLASS.controls["skills"], form, "skills")]
    slugs = {key: skill.slug for key, skill in zip(keys, skills, strict=True)}
    linked = []
    for skill in skills:
        free = skill is skills[0] or skill.mastery
        parent = None if free else slugs.get(skill.requires, skills[0].slug)
        linked.append(skill.model_copy(update={"requires": parent}))
    return linked[:1] + sorted(linked[1:], key=lambda skill: skill.mastery)
