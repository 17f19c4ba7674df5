"""Signing up, in and out. Whatever hashes a password has no target."""

from dataclasses import replace

from benchmarks.rows.row import get, keep, post
from benchmarks.rows.table import JOIN, as_guest, dismiss_guests

ACCOUNT = {"username": "Kit $serial", "password": "a long way round"}
SAMPLE = post("sample", who="nobody", plain=302)
PERSONAL = post("personal_link", plain=200)
LINKED = keep("enter", PERSONAL, r"/enter/([\w-]+)/")
TOKEN = post("make_token", {"label": "Bot $serial"}, plain=200)
LAST_TOKEN = keep("token_id", get("account"), r"(?s).*/tokens/([\w-]+)/revoke/")

ROWS = [
    post("edit_profile", {"name": "Player $serial"}, origin="account"),
    replace(TOKEN, then=[LAST_TOKEN, post("revoke_token")]),
    post("revoke_token", origin="account", given=[TOKEN, LAST_TOKEN]),
    PERSONAL,
    get("enter", who="nobody", given=[LINKED]),
    post("enter", who="nobody", plain=302, given=[LINKED]),
    post("logout", who="guest", plain=302, given=[as_guest(JOIN)], then=[dismiss_guests]),
    post("signup", ACCOUNT, who="nobody", plain=302, aim=None),
    post("login", ACCOUNT, name="check a password", who="nobody", plain=200, aim=None),
    post(
        "password",
        ACCOUNT,
        who="guest",
        plain=302,
        aim=None,
        given=[as_guest(JOIN)],
        then=[dismiss_guests],
    ),
    replace(SAMPLE, name="make a sample party, which is a campaign's import", aim=None),
    post("close_account", name="close a guest's account", who="guest", given=[as_guest(JOIN)]),
]
