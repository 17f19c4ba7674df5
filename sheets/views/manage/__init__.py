"""Looking after a character, as opposed to playing it."""

from django.urls import include, path

from sheets.views.manage import tab, veterans

_OF_A_CHARACTER = [
    path("", tab.manage, name="manage"),
    path("figures/", tab.figures, name="figures"),
    path("crystals/", tab.crystals, name="grant_panel"),
    path("duplicate/", tab.duplicate, name="duplicate"),
    path("hand-over/", tab.hand_over, name="hand_over"),
    path("move/", tab.move, name="move_character"),
]
urlpatterns = [
    path("characters/<uuid:character_id>/manage/", include(_OF_A_CHARACTER)),
    path("characters/veteran/", veterans.veteran, name="veteran"),
]
