"""What reading a file gives."""

from dataclasses import dataclass, field

from rules.engine.content import Content


@dataclass(frozen=True)
class Remark:
    text: str
    sheet: str = ""
    row: int | None = None
    column: str = ""

    def __str__(self) -> str:
        places = [
            self.sheet and f"sheet “{self.sheet}”",
            self.row and f"row {self.row}",
            self.column and f"column {self.column}",
        ]
        place = ", ".join(str(each) for each in places if each)
        return f"{place[0].upper()}{place[1:]}: {self.text}" if place else self.text


@dataclass
class Reading:
    content: Content = field(default_factory=Content)
    problems: list[Remark] = field(default_factory=list)
    """While there is one, nothing is imported."""
    warnings: list[Remark] = field(default_factory=list)
    """What is imported as a note, or passed over."""
