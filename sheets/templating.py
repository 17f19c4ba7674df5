"""The Jinja2 environment."""

from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment


def environment(**options: Any) -> Environment:
    jinja = Environment(**options)
    jinja.globals.update(static=static, url=reverse)
    return jinja
