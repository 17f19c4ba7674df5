"""PDFs. Typst remembers what it has laid out, so a sheet changes between requests."""

import random

from benchmarks.rows.row import PDF, get, pages, undo
from benchmarks.world import World
from rules.book import book
from rules.engine.creation import basic_classes
from rules.engine.terms import BASIC_SKILLS, STATS


def an_evening(world: World) -> None:
    """What differs between one printing of a sheet and the next."""
    figures = {"hp": random.randint(1, 9), "sp": random.randint(1, 9), "xp": random.randint(0, 9)}
    figures |= {"bux": random.randint(1, 10**5)}
    world.api(world.gm)(
        f"characters/{world.player.character}/actions", {"action": "edit", **figures}
    )


def stranger() -> dict[str, object]:
    """A level-20 character of random classes, figures and gear."""
    classes = random.sample(list(basic_classes(book())), 3)
    return {
        "name": f"Stranger {random.randrange(10**6)}",
        "level": 20,
        "max_hp": random.randint(20, 40),
        "max_sp": random.randint(20, 40),
        "stats": {stat: random.randint(4, 10) for stat in STATS},
        "skills": {skill: random.randint(0, 1) for skill in BASIC_SKILLS},
        "class_skills": [
            f"{each.slug}/{skill.slug}"
            for each in classes
            for skill in each.skills[: random.randint(4, 7)]
        ],
        "items": "\n".join(item.name for item in random.sample(list(book().items.values()), 15)),
    }


def meet_a_stranger(world: World) -> None:
    world.arguments["stranger"] = world.api(world.players[1])("veterans", stranger())["id"]


ROWS = [
    get("character_pdf", name="a character's PDF", aim=PDF, given=[an_evening], then=[undo]),
    get("api:characters/<character_id>/pdf", aim=PDF, given=[an_evening], then=[undo]),
    get(
        "character_pdf",
        name="the PDF of a character never printed before",
        who="friend",
        aim=PDF,
        given=[meet_a_stranger],
        at={"character_id": "$stranger"},
    ),
    get("printable", name="a blank sheet's PDF", aim=PDF, at={"what": "character"}),
    get(
        "campaign_printable",
        name="every monster's card",
        who="gm",
        aim=None,
        at={"what": "monsters"},
    ),
    *pages("party_pdf scenario_pdf api:campaigns/<campaign_id>/pdf", who="gm", aim=None),
]
