"""How a character grows: crystals, level-ups and custom skills."""

from django.urls import include, path

from sheets.views.growth import crystals, custom_skills, levelling

_OF_A_CHARACTER = [
    path("crystals/", crystals.crystals, name="crystals"),
    path("crystals/map/", crystals.class_map, name="class_map"),
    path("crystals/skill/", crystals.skill, name="skill_panel"),
    path("crystals/samples/", custom_skills.samples, name="samples_panel"),
    path("crystals/write/", custom_skills.write, name="write_skill"),
    path("crystals/save/", custom_skills.save, name="save_skill"),
    path("level-up/", levelling.level_up, name="level_panel"),
]
urlpatterns = [path("characters/<uuid:character_id>/", include(_OF_A_CHARACTER))]
