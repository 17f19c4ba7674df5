"""The ways in which an action stops short. None of them changes anything."""


class Refusal(Exception):
    """The action is not allowed; the message says why, in a player's words."""


class Invalid(Refusal):
    """The input cannot be read; `field` names the part at fault."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class Confirm(Refusal):
    """The action is legal but probably a slip. Send it again with `confirm` to go ahead."""


class NeedsDie(Refusal):
    """The typed faces ran out. Send the action again with one more."""

    def __init__(self, sides: int, why: str) -> None:
        super().__init__(f"Roll a d{sides} for {why} and add its face to the dice.")
        self.sides = sides
        self.why = why


class Conflict(Refusal):
    """Someone else changed a text while this version was being written."""

    def __init__(self, theirs: str, yours: str) -> None:
        super().__init__("Someone else changed this text while you were writing.")
        self.theirs = theirs
        self.yours = yours


def refuse_if(reason: str | None) -> None:
    if reason:
        raise Refusal(reason)
