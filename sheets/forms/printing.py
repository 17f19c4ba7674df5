"""The options of a PDF, as a link or a form gives them."""

from typing import Literal

from pydantic import BaseModel, Field

Paper = Literal["a4", "letter"]
Ink = Literal["colour", "saving"]
Pages = Literal["overview", "sheet", "allies", "crystals", "cards", "rules"]


class PrintOptions(BaseModel):
    paper: Paper = "a4"
    ink: Ink = "colour"
    pages: list[Pages] = Field([], description="Without any, the sheet and those of its allies.")
