"""The tab of crystals and skills, a skill's panel, and the map of classes."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from rules.engine.actions.editing import SetSkill
from rules.engine.actions.levelling import LevelUp, why_not_level_up
from rules.engine.crystals import is_mastered, road_to, why_not_learn, xp_short_of
from rules.engine.growth import classes_for, reach_of
from rules.engine.refusals import Refusal
from rules.engine.repertoire import CUSTOM, class_of
from rules.engine.resolve import why_not
from rules.geometry.class_map import lay_out_map
from sheets.views.sheet.frame import open_sheet, sheet_page


@login_required
def crystals(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    catalog, character = sheet.game.catalog, sheet.character
    held = [
        {
            "class": class_of(catalog, slug, crystal),
            "active": crystal.active,
            "known": len(crystal.skills),
            "mastered": is_mastered(catalog, character, slug),
            "reach": reach_of(catalog, character, slug),
        }
        for slug, crystal in character.crystals.items()
    ]
    # The crystal that is still growing is the one that a player comes to see.
    held.sort(key=lambda each: each["mastered"] is True)
    context = {"held": held, "why_no_level": why_not_level_up(sheet.game, character)}
    return sheet_page(request, sheet, "growth/crystals.html", context)


@login_required
def skill(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet, key = open_sheet(request, character_id), request.GET.get("skill", "")
    game, character = sheet.game, sheet.character
    owner, _, slug = key.partition("/")
    taught_by = classes_for(game.catalog, character).get(owner)
    skills = taught_by.by_slug if taught_by else character.custom_skills if owner == CUSTOM else {}
    if slug not in skills:
        raise Http404
    reach = reach_of(game.catalog, character, owner)[slug] if taught_by else "known"
    crystal = character.crystals.get(owner)
    context = {
        "sheet": sheet,
        "key": key,
        "skill": skills[slug],
        "taught_by": taught_by,
        "crystal": crystal,
        "reach": reach,
    }
    if reach == "known" and (crystal is None or crystal.active):
        context |= {
            "use": skills[slug].used_by,
            "listed": sheet.repertoire.skill_key(character, key),
        }
    if crystal:
        learning = LevelUp(choice="class_skill", skill=key)
        context |= {
            "why_locked": reach == "locked" and why_not_learn(game.catalog, character, key),
            "why_not_learn": why_not(game, learning, character.id),
            "why_not_set": why_not(game, SetSkill(skill=key, known=reach != "known"), character.id),
        }
    return render(request, "growth/skill.html", context)


@login_required
def class_map(request: HttpRequest, character_id: UUID) -> HttpResponse:
    sheet = open_sheet(request, character_id)
    catalog, character = sheet.game.catalog, sheet.character
    if character.is_ally:
        raise Http404
    classes, roads = classes_for(catalog, character), {}
    for slug in classes:
        try:
            roads[slug] = road_to(catalog, character, slug)
        except Refusal:
            continue  # One of its prerequisites has left the campaign's homebrew.
    goal = classes.get(request.GET.get("goal", ""))
    context = {
        "classes": classes,
        "map": lay_out_map(classes),
        "roads": roads,
        "mastered": {slug for slug in character.crystals if is_mastered(catalog, character, slug)},
        "goal": goal,
        "xp_short": xp_short_of(character, roads.get(goal.slug, ())) if goal else 0,
        "reach": reach_of(catalog, character, goal.slug)
        if goal and goal.slug in character.crystals
        else {},
    }
    return sheet_page(request, sheet, "growth/map.html", context)
