"""What is typed at a campaign's pages."""

from typing import TypeVar

from django import forms
from django.http import QueryDict
from pydantic import ValidationError

from rules.engine.refusals import Invalid
from rules.engine.schema import Notes, Schema
from sheets.forms.accounts import RequestForm, name_field

S = TypeVar("S", bound=Schema)


class GuestForm(RequestForm):
    name = name_field("Your name", "What the others will see.", autocomplete="nickname")
    real_dice = forms.BooleanField(label="I roll real dice", required=False)


class NotesFields(Schema):
    text: Notes
    was: Notes


def read(schema: type[S], fields: QueryDict) -> S:
    given = {name: fields[name] for name in schema.model_fields if name in fields}
    try:
        # Browsers send each line break as two characters, but count it as one.
        return schema.model_validate({k: str(v).replace("\r\n", "\n") for k, v in given.items()})
    except ValidationError as error:
        fault = error.errors()[0]
        name, why = str(fault["loc"][0]), fault["msg"].removeprefix("Value error, ").rstrip(".")
        raise Invalid(f"{name.capitalize()}: {why}.", name) from error
