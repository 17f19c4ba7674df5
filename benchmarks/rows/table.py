"""Running a table: its members, links and handouts."""

import re
from contextlib import closing
from dataclasses import replace

from benchmarks.rows.files import bare_photo, photo
from benchmarks.rows.row import Row, Step, delete, get, keep, once, pages, post
from benchmarks.timing import Link
from benchmarks.world import Person, World

MEMBER = "api:campaigns/<id>/members/<user_id>"
HANDOUTS = "api:campaigns/<id>/handouts"
PICTURE = f"{HANDOUTS}/<handout_id>/picture"
DISPLAY, SHARE = "api:campaigns/<id>/display", "api:characters/<id>/share"
FRIEND, HANDOUT = {"user_id": "$friend_user"}, {"handout_id": "$handout"}
LETTER = {"title": "A letter", "text": "Come **alone**. " * 50, "audience": "table"}
NOTES = {"text": "Twist $serial", "was": "$notes"}


def as_guest(row: Row) -> Step:
    """Whoever that row signs in becomes the world's guest."""

    def step(world: World) -> None:
        with closing(Link(world.port)) as link:
            cookies = link.begin(row.call(world)).getheader("Set-Cookie", "")
        world.guest = Person(session=re.findall(r"sessionid=(\w+)", cookies)[0])

    return step


def dismiss_guests(world: World) -> None:
    for member in world.api(world.gm)(f"campaigns/{world.campaign}/members"):
        if member["id"] not in (each.id for each in (world.gm, *world.players)):
            delete(MEMBER, who="gm", at={"user_id": member["id"]})(world)


def name_the_guest(world: World) -> None:
    members = world.api(world.gm)(f"campaigns/{world.campaign}/members")
    world.arguments["guest"] = next(each["id"] for each in members if "Guest" in each["name"])


JOIN = post("join", {"name": "Guest $serial"}, who="nobody", at={"token": "$invitation"}, plain=302)
ACCEPT = post("api:invitations", {"invitation": "$invitation"}, who="friend")
BRING = post("api:campaigns/<id>/characters", {"character": "$friend"}, who="friend")
REMOVE = delete(MEMBER, who="gm", at=FRIEND)
DEMOTE = post(MEMBER, {"role": "player"}, who="gm", at=FRIEND)
WRITE, DISCARD = (
    post(HANDOUTS, LETTER, who="gm"),
    delete(f"{HANDOUTS}/<handout_id>", who="gm", at=HANDOUT),
)
PAINT = post("edit_handout", LETTER, who="gm", at=HANDOUT, origin="handouts", upload=photo)
RETURN = post("return_link", who="gm", at={"user_id": "$guest"}, plain=200)
LOCKED_OUT: list[Step] = [JOIN, name_the_guest, keep("return", RETURN, r"/return/([\w-]+)/")]


ROWS = [
    post("gm_notes", NOTES, who="gm"),
    post("api:campaigns/<id>/notes", NOTES, who="gm"),
    get("api:campaigns/<id>/notes", who="gm"),
    post("rename_campaign", {"name": "Road $serial"}, who="gm", origin="campaign_settings"),
    post(
        "share_display",
        who="gm",
        origin="campaign_settings",
        given=[post("share_display", {"revoke": 1}, who="gm")],
    ),
    post("share_sheet", origin="manage", given=[post("share_sheet", {"revoke": 1})]),
    post("api:campaigns/<id>/name", {"name": "Road $serial"}, who="gm"),
    *pages(f"{DISPLAY} {SHARE} api:campaigns/<id>/invitation", who="gm"),
    *(post(link, who="gm", given=[delete(link, who="gm")]) for link in (DISPLAY, SHARE)),
    *(delete(link, who="gm", given=[post(link, who="gm")]) for link in (DISPLAY, SHARE)),
    # Handouts
    post("new_handout", LETTER, who="gm", origin="handouts"),
    *pages(f"handouts {HANDOUTS}"),
    replace(WRITE, then=[DISCARD]),
    replace(DISCARD, given=[WRITE]),
    post("delete_handout", who="gm", at=HANDOUT, origin="handouts", given=[WRITE]),
    get("edit_handout", who="gm", at=HANDOUT),
    post(
        "edit_handout",
        LETTER | {"title": "Letter $serial"},
        who="gm",
        at=HANDOUT,
        origin="handouts",
    ),
    post("show_handout", {"audience": "table"}, who="gm", at=HANDOUT, origin="handouts"),
    replace(PAINT, name="give a handout a 12-megapixel photo", aim=None),
    get(
        "handout_picture",
        at={"picture_id": "$picture"},
        given=[once(PAINT), keep("picture", get("handouts"), r"([\w-]+)\.webp")],
    ),
    post(PICTURE, who="gm", at=HANDOUT, aim=None, upload=bare_photo),
    get(PICTURE, at=HANDOUT, given=[once(PAINT)]),
    # Members
    post("renew_invitation", who="gm", origin="campaign_settings"),
    post("api:campaigns/<id>/invitation", who="gm"),
    get("join", who="nobody", at=JOIN.at),
    replace(JOIN, then=[dismiss_guests]),
    get("return_link", who="gm", at=FRIEND),
    replace(RETURN, at=FRIEND),
    post(f"{MEMBER}/return-link", who="gm", at=FRIEND),
    get("come_back", who="nobody", given=LOCKED_OUT, then=[dismiss_guests]),
    post("come_back", who="nobody", plain=302, given=LOCKED_OUT, then=[dismiss_guests]),
    post(
        "set_role", {"role": "gm"}, who="gm", at=FRIEND, origin="campaign_settings", then=[DEMOTE]
    ),
    replace(DEMOTE, fields={"role": "gm"}, then=[DEMOTE]),
    post("remove_member", who="gm", at=FRIEND, origin="campaign_settings", then=[ACCEPT, BRING]),
    replace(REMOVE, then=[ACCEPT, BRING]),
    replace(ACCEPT, given=[REMOVE], then=[BRING]),
]
