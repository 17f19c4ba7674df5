"""Random actions, legal or not, for property tests."""

from rules.book import book
from rules.engine.actions import parse_action
from rules.engine.terms import BASIC_SKILLS, STATS, STATUSES


def random_action(source, game, me):
    """An action outside a fight, drawn so that a fair share is legal."""
    pick, catalog = source.choice, book()
    held, other = pick([*me.gear, "nothing"]), pick(list(game.characters))
    crystal = pick([*me.crystals, pick(list(catalog.classes))])
    class_skill = f"{crystal}/{pick(catalog.classes[crystal].skills).slug}"
    skill, amount = pick(BASIC_SKILLS), source.randint(-30, 60)
    stats = {stat: source.randint(0, 10) for stat in STATS}
    swap = {"raise_stat": pick(STATS), "lower_stat": pick(STATS), "lower_skill": skill}
    actions = [
        ("adjust", {"pool": pick(["hp", "sp", "bux", "xp"]), "by": amount}),
        ("roll", {"skill": skill, "edge": pick([None, "epic", "tragic"])}),
        ("set_status", {"status": pick(STATUSES), "on": pick([True, True, False])}),
        ("check_statuses", {}),
        ("revive", {}),
        ("take_consequence", {"skill": pick([skill, class_skill])}),
        ("rest", {"place": pick(["town", "field"])}),
        ("assist", {"target": other, "skill": skill}),
        ("level_up", {"choice": pick(["hp", "sp", "skill"]), "skill": skill, "waive": True}),
        ("level_up", {"choice": "class_skill", "skill": class_skill, "waive": True}),
        ("level_up", {"choice": "stats", **swap}),
        ("level_up", {"choice": "crystal", "class": crystal, "waive": pick([True, False])}),
        ("set_crystal", {"class": crystal, "state": pick(["active", "inactive", "removed"])}),
        ("set_skill", {"skill": class_skill, "known": pick([True, True, False])}),
        ("edit", {pick(["hp", "max_hp", "sp", "max_sp", "level"]): amount}),
        ("edit", {"stats": {pick(STATS): amount // 5}, "skills": {skill: amount // 10}}),
        ("add_custom_skill", {"skill": pick(list(catalog.custom_skills))}),
        ("buy", {"item": pick(list(catalog.items)), "waive": pick([True, False])}),
        ("find", {"name": pick(["Rope", "Old key"]), "quantity": 2}),
        ("forge", {"weapon": {"name": "Brand", "die": 10, "elements": ["fire"]}, "waive": True}),
        (pick(["sell", "drop", "equip", "use_item"]), {"item": held}),
        ("give", {"item": held, "to": pick([other, "stash"]), "bux": pick([0, 4])}),
        ("take", {"item": pick([*game.table.stash.gear, None]), "bux": pick([0, 4])}),
        ("use_skill", {"skill": pick([*game.repertoire(me).skills, "none"]), "confirm": True}),
        ("recruit", {"name": "Rex", "stats": stats}),
        ("keep_ally", {"ally": other}),
        ("write", {"field": "notes", "text": f"Day {amount}\n«заметка»"}),
    ]
    name, fields = pick(actions)
    return parse_action({"action": name, **fields})
