"""A campaign's pages, and the ways into it."""

from django.urls import path

from sheets.views.table import board, handouts, joining, log, members, settings, sharing

_CAMPAIGN = "campaigns/<uuid:campaign_id>/"
_MEMBER = f"{_CAMPAIGN}members/<uuid:user_id>/"
_HANDOUT = f"{_CAMPAIGN}handouts/<uuid:handout_id>/"
_SHEET = "characters/<uuid:character_id>/"

urlpatterns = [
    path("campaigns/new/", settings.new_campaign, name="new_campaign"),
    path(_CAMPAIGN, board.campaign, name="campaign"),
    path(f"{_CAMPAIGN}board/<slug:name>/", board.panel, name="board_panel"),
    path(f"{_CAMPAIGN}notes/", handouts.notes, name="gm_notes"),
    path(f"{_CAMPAIGN}log/", log.log, name="campaign_log"),
    path(f"{_CAMPAIGN}log/recap/", log.evening, name="recap"),
    path(f"{_CAMPAIGN}handouts/", handouts.index, name="handouts"),
    path(f"{_CAMPAIGN}handouts/new/", handouts.edit, name="new_handout"),
    path(f"{_CAMPAIGN}handouts/<uuid:picture_id>.webp", handouts.picture, name="handout_picture"),
    path(_HANDOUT, handouts.edit, name="edit_handout"),
    path(f"{_HANDOUT}show/", handouts.show, name="show_handout"),
    path(f"{_HANDOUT}delete/", handouts.delete, name="delete_handout"),
    path(f"{_CAMPAIGN}settings/", settings.settings, name="campaign_settings"),
    path(f"{_CAMPAIGN}rename/", settings.rename, name="rename_campaign"),
    path(f"{_CAMPAIGN}invitation/", members.invite, name="invite"),
    path(f"{_CAMPAIGN}invitation/renew/", members.renew_invitation, name="renew_invitation"),
    path(f"{_CAMPAIGN}bring/", members.bring, name="bring_character"),
    path(f"{_MEMBER}role/", members.set_role, name="set_role"),
    path(f"{_MEMBER}remove/", members.remove, name="remove_member"),
    path(f"{_MEMBER}return/", members.return_link, name="return_link"),
    path(f"{_CAMPAIGN}display/", sharing.share_display, name="share_display"),
    path(f"{_SHEET}party/", board.party, name="party"),
    path(f"{_SHEET}share/", sharing.share_sheet, name="share_sheet"),
    path("display/<slug:token>/", sharing.display, name="display"),
    path("shared/<slug:token>/", sharing.shared_sheet, name="shared_sheet"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("return/<slug:token>/", joining.come_back, name="come_back"),
    path("enter/<slug:token>/", joining.enter, name="enter"),
    path("account/link/", joining.personal_link, name="personal_link"),
]
