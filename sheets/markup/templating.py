"""The Jinja2 environment: what every template can use."""

from collections.abc import Callable, Hashable, Mapping
from datetime import datetime
from functools import cache, lru_cache
from threading import Lock
from typing import Any
from urllib.parse import urlencode

from cachetools import LRUCache, cached
from django.contrib.messages import get_messages
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from jinja2 import Environment, Undefined
from jinja2.runtime import Macro
from markupsafe import Markup, escape

from rules import describe
from rules.compendium import symbol_of
from rules.engine import counterattacks, finishers, limits, terms, turns
from rules.engine.actions.levelling import why_not_level_up
from rules.engine.options import usable
from rules.engine.rolls import plan_at_ease
from rules.geometry import maps
from rules.geometry.trees import lay_out
from sheets.atlas import current_map
from sheets.links import share_link
from sheets.markup.hues import TERM_HUES
from sheets.markup.mentions import explained

HUE_STEP = 10
"""theme.css has a class for every tenth hue."""
STEADY_LETTERS = 20_000_000
"""How much drawn markup a process keeps, counting 500 letters for each key."""

asset = cache(static)


class Components:
    """The macros of templates/components/ under one name, `ui`, so that pages import nothing."""

    def __init__(self, jinja: Environment) -> None:
        self._jinja = jinja

    def __getattr__(self, name: str) -> Macro:
        for file in self._jinja.list_templates(filter_func=lambda f: f.startswith("components/")):
            exported = vars(self._jinja.get_template(file).module)
            vars(self).update({key: it for key, it in exported.items() if isinstance(it, Macro)})
        return object.__getattribute__(self, name)  # type: ignore[no-any-return]


@lru_cache(maxsize=32768)
def url(name: str, *args: object, **kwargs: object) -> str:
    return reverse(name, args=args, kwargs=kwargs)


@lru_cache(maxsize=512)
def icon(name: str) -> Markup:
    markup = Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>')
    return markup.format(asset("icons/sprite.svg"), name)


@cached(
    LRUCache(STEADY_LETTERS, getsizeof=lambda markup: len(markup) + 500),
    key=lambda *inputs, caller: inputs,
    lock=Lock(),
)
def steady(*inputs: Hashable, caller: Callable[[], Markup]) -> Markup:
    """`{% call steady("name", …) %}` draws its body once for these inputs, so list all of them."""
    return caller()


def attrs(values: Mapping[str, object]) -> Markup:
    """HTML attributes from keywords: `data_open="x"`; True is bare, None and False are left out."""
    written = ""
    for key, value in values.items():
        if value is not None and value is not False:
            name = key.replace("_", "-")
            written += f" {name}" if value is True else f' {name}="{escape(value)}"'
    return Markup(written)


def pairs(fields: Mapping[str, object]) -> list[tuple[str, str]]:
    """Form fields as a browser sends them: lists by repetition, and nothing for None."""
    return [
        (name, str(each).lower() if isinstance(each, bool) else str(each))
        for name, value in fields.items()
        for each in (value if isinstance(value, list | tuple) else [value])
        if each is not None
    ]


def hue(degrees: int) -> str:
    return f"hue-{round(degrees / HUE_STEP) * HUE_STEP % 360}"


def percent(share: float) -> str:
    return f"{round(share * 100, 2):g}%"


def ago(moment: datetime) -> str:
    minutes = int((timezone.now() - moment).total_seconds() // 60)
    if minutes >= 24 * 60:
        return f"{moment.day} {moment:%b %Y}"
    if minutes >= 60:
        return f"{minutes // 60} h ago"
    return f"{minutes} min ago" if minutes > 0 else "just now"


def environment(**options: Any) -> Environment:
    options["undefined"] = Undefined  # Django's debug mode would print what is missing.
    jinja = Environment(**options, trim_blocks=True, lstrip_blocks=True)
    jinja.globals.update(
        ui=Components(jinja),
        static=asset,
        url=url,
        icon=icon,
        steady=steady,
        get_messages=get_messages,
        terms=terms,
        maps=maps,
        current_map=current_map,
        limits=limits,
        HUES=TERM_HUES,
        counterattacks=counterattacks,
        finishers=finishers,
        turns=turns,
        mark_name=describe.mark_name,
        category_symbol=symbol_of,
        lay_out_tree=lay_out,
        share_link=share_link,
        usable=usable,
        plan_at_ease=plan_at_ease,
        why_not_level_up=why_not_level_up,
        describe=describe.describe,
        cost_of=describe.cost_of,
        describe_attack=describe.describe_attack,
        describe_boss=describe.describe_boss,
        describe_weapon=describe.describe_weapon,
    )
    jinja.filters.update(
        attrs=attrs,
        pairs=pairs,
        query=lambda fields: urlencode(pairs(fields)),
        hue=hue,
        explained=explained,
        percent=percent,
        signed=terms.signed,
        listed=terms.listed,
        ago=ago,
    )
    return jinja
