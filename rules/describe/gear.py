from rules.describe.phrases import damage, names, sentence, words
from rules.engine.content import Armor, Weapon

LASTS = {"fight": "until the fight ends", "rest": "until the next rest"}


def describe_weapon(weapon: Weapon) -> str:
    hands = "one-handed" if weapon.hands == 1 else "two-handed"
    reach = "ranged" if weapon.style == "shot" else "melee"
    dealt = damage(f"d{weapon.die}+{weapon.bonus}".removesuffix("+0"), weapon.elements)
    what = "bare hands" if weapon.kind == "unarmed" else f"{hands} {reach} weapon"
    return words(
        sentence(f"{what}: {dealt}", weapon.piercing and "that ignores armor"),
        weapon.statuses and sentence("inflicts", names(weapon.statuses)),
        weapon.until and sentence("lasts", LASTS[weapon.until]),
        weapon.note,
    )


def describe_armor(armor: Armor) -> str:
    return words(
        f"Adds {armor.rating} armor while worn.",
        armor.elements and sentence("protects against", names(armor.elements)),
        armor.note,
    )
