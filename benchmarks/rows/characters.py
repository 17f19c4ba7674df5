"""Making, moving and deleting characters and campaigns."""

from dataclasses import replace

from benchmarks.rows.actions import STAT_FIELDS, STATS
from benchmarks.rows.files import bare_photo, photo
from benchmarks.rows.row import get, keep, once, post
from benchmarks.site import BEGINNER

VETERAN = {
    "name": "Old Wen",
    "level": 9,
    "max_hp": 30,
    "max_sp": 20,
    "class_skills": ["knight/disarm"],
}
POSE = post("change_portrait", name="upload a 12-megapixel portrait", aim=None, upload=photo)
LEAVE = post("api:characters/<id>/leave")
BRING = post("api:campaigns/<id>/characters", {"character": "$character_id"})
HAND_BACK = post("api:characters/<id>/hand-over", {"player": "$player_user"}, who="gm")
DELETE, DISBAND = post("api:characters/<id>/delete"), post("api:campaigns/<id>/delete", who="gm")
RESTORE = post("api:trash/<id>/restore", at={"trash": "$trash"})
REUNITE = replace(RESTORE, who="gm", at={"trash": "$campaign_id"})

ROWS = [
    POSE,
    post("api:characters/<id>/portrait", aim=None, upload=bare_photo),
    get("api:characters/<id>/portrait", given=[once(POSE)]),
    get(
        "portrait",
        at={"picture_id": "$portrait"},
        given=[once(POSE), keep("portrait", get("sheet"), r"([\w-]+)\.webp")],
    ),
    post("hand_over", {"player": "$friend_user"}, who="gm", origin="manage", then=[HAND_BACK]),
    replace(HAND_BACK, fields={"player": "$friend_user"}, then=[HAND_BACK]),
    post("move_character", {"campaign": "alone"}, then=[BRING]),
    replace(LEAVE, then=[BRING]),
    post("bring_character", BRING.fields, given=[LEAVE]),
    replace(BRING, given=[LEAVE]),
    post("delete_character", then=[RESTORE]),
    replace(DELETE, then=[RESTORE]),
    post("restore", given=[DELETE], at={"campaign_id": "$trash"}),
    replace(RESTORE, given=[DELETE]),
    post("delete_campaign", who="gm", then=[REUNITE]),
    replace(DISBAND, then=[REUNITE]),
    replace(REUNITE, name="restore a campaign and its party", given=[DISBAND]),
    post("create", {"surprise": True}),
    post("veteran", VETERAN | STAT_FIELDS),
    post("duplicate"),
    post("new_campaign", {"name": "Embers"}),
    post("api:characters", BEGINNER),
    post("api:veterans", VETERAN | {"stats": STATS}),
    post("api:characters/<id>/duplicate"),
    post("api:campaigns", {"name": "Embers"}),
]
