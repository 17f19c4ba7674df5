"""Monster attacks as the book writes them: "Bite — 1d8+1 Ice damage. Causes Numb."."""

import re
from dataclasses import dataclass, field
from typing import Any

from rules.describe.phrases import names, sentence, words
from rules.engine.content import ANY_NUMBER, MonsterAttack
from rules.engine.limits import MAX_NAME
from rules.imports import wording
from rules.imports.cells import ELEMENT_WORDS, STATUS_WORDS, is_nothing
from rules.imports.wording import AMOUNT, DIE, ELEMENT, STATUS_LIST, amount, named, phrase, several

Draft = dict[str, Any]

_COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_VICTIMS = r"(?:enem(?:y|ies)|players?|targets?|characters?|foes?|party members?)"
_REACH = (
    rf"(?:to|on|hits) (?:(?:up to )?(?P<count>[1-9][0-9]?|{'|'.join(_COUNTS)}) {_VICTIMS}"
    rf"|(?P<all>(?:all|every|each)(?: {_VICTIMS})?|everyone|the (?:whole |entire )?party))"
)
_RANDOM = r"random(?: element(?:al)?)?"
_TRAIT = rf"(?:{ELEMENT}|piercing|ranged|melee|physical|{_RANDOM})"
_TRAITS = rf"{_TRAIT}(?:(?:,? | ?[/+] ?|,? (?:and|or|&) ){_TRAIT}){{0,12}}"
_FREE = r"(?: until (?:free|freed|(?:they|it|the (?:enemy|target)) (?:escapes?|breaks? free)))?"

_STILL_DAMAGE = re.compile(r"$| ?[,()+]| (?:\w+ damage|to|and|causes)\b", re.IGNORECASE)


def _damage(draft: Draft, found: re.Match[str]) -> None:
    if "dice" in draft or not (found["word"] or "d" in found["dice"].lower()):
        raise ValueError(found[0])
    if not found["word"] and not _STILL_DAMAGE.match(found.string, found.end()):
        raise ValueError(found[0])
    draft["dice"] = amount(found["dice"])
    _traits(draft, found)


def _more_damage(draft: Draft, found: re.Match[str]) -> None:
    draft["dice"] = amount(f"{draft.get('dice')}+{found['dice']}")
    _traits(draft, found)


def _traits(draft: Draft, found: re.Match[str]) -> None:
    if "dice" not in draft:
        raise ValueError(found[0])
    said = set(re.findall("[a-z]+", found[0].lower()))
    elements = (*draft.get("elements", ()), *named(found[0], ELEMENT_WORDS))
    draft["elements"] = tuple(dict.fromkeys(elements))
    flags = {
        "piercing": {"piercing", "armor", "armour"},
        "ranged": {"ranged"},
        "random_element": {"random", "or"},
    }
    draft.update({flag: True for flag, signs in flags.items() if said & signs})


def _lone_trait(draft: Draft, found: re.Match[str]) -> None:
    wording.unconditional(found)
    _traits(draft, found)


def _reach(draft: Draft, found: re.Match[str]) -> None:
    count = (found["count"] or "").lower()
    if count or found["all"]:
        draft["targets"] = ANY_NUMBER if found["all"] else _COUNTS.get(count) or int(count)


def _lone_reach(draft: Draft, found: re.Match[str]) -> None:
    if not draft:
        raise ValueError(found[0])
    wording.unconditional(found)
    _reach(draft, found)


def _statuses(draft: Draft, found: re.Match[str]) -> None:
    wording.unconditional(found)
    reach: Draft = {}
    _reach(reach, found)
    # One attack has one set of targets.
    if reach and "dice" in draft and reach["targets"] != draft.get("targets", 1):
        raise ValueError(found[0])
    statuses = (*draft.get("statuses", ()), *named(found["statuses"], STATUS_WORDS))
    draft.update(reach, statuses=tuple(dict.fromkeys(statuses)))


def _hold(draft: Draft, found: re.Match[str]) -> None:
    wording.unconditional(found)
    usual = "Latched" if "latch" in found[0].lower() else "Trapped"
    name = (found["name"] or (found["once"] or "").title()).strip() or usual
    draft.setdefault("hold", {"name": name})


def _held(draft: Draft, found: re.Match[str]) -> None:
    if "hold" not in draft or (found["dice"] and "damage" in draft["hold"]):
        raise ValueError(found[0])
    if found["dice"]:
        draft["hold"]["damage"] = amount(found["dice"])
    else:
        draft["hold"]["movement"] = -int(found["penalty"])


# fmt: off
_PHRASES: tuple[wording.Phrase[Draft], ...] = (
    (phrase(rf"(?:(?P<dice>{AMOUNT})(?: automatic damage| damage (?:every|each|per) (?:turn|round))"
            rf"|[−–-](?P<penalty>10|[1-9]) to movement(?: rolls)?){_FREE}"), _held),
    (phrase(rf"(?:deals |does )?(?P<dice>{AMOUNT})(?: {_TRAITS})?(?P<word> (?:damage|dmg))?"),
        _damage),
    (phrase(rf"(?:\+|plus|and) ?(?P<dice>{AMOUNT})(?: {_TRAITS})?(?: damage| dmg)(?=$|,| to )"),
        _more_damage),
    (phrase(rf"(?:of|with) an? {_RANDOM}(?: \({several(ELEMENT, 'or')}\))?"), _traits),
    (phrase(rf"(?:{_TRAITS}|ignor(?:es|ing) armou?r)(?: damage)?"), _lone_trait),
    (phrase(_REACH), _lone_reach),
    (phrase(rf"(?:caus|inflict)(?:es|s|e|ing)? (?P<statuses>{STATUS_LIST})(?: {_REACH})?"),
        _statuses),
    (phrase(r"(?:latches on(?:to the target)?|(?:en)?traps (?:an? |the )?(?:enemy|target|player)"
            rf"|holds the target as “(?P<name>[^”]{{1,60}})”|once (?P<once>bitten|caught)){_FREE}"),
        _hold),
    (phrase(r"(?:the )?next attack on .{1,60} reflects equal damage(?: back)? to (?:the )?attacker"
            r"|reflects the next attack$"), lambda draft, _: draft.update(reflect=True)),
)
# fmt: on

_NAMED = re.compile(rf"(?P<name>.{{1,{MAX_NAME}}}?)(?: ?—| [–-]{{1,2}}(?= )|:)(?P<text>.*)")
_DASHED = re.compile(rf"(?P<name>.{{1,{MAX_NAME}}}?) —(?P<text>.*)")
_BEFORE_DICE = re.compile(rf"(?P<name>[^.]{{1,{MAX_NAME}}}?),? \(?(?P<text>{DIE}.*)", re.IGNORECASE)
_NAMELESS = re.compile(
    rf"{DIE}|[0-9]+ (?:\w+ )?damage|(?:causes|inflicts) \w+\.?$|note:", re.IGNORECASE
)
_TITLE = r"[A-Z][\w’'-]{0,30}(?: (?:[A-Z][\w’'-]{0,30}|of|the)){0,3}"
_NEXT_ATTACK = re.compile(
    rf"(?:(?<=\.) | ?[;|] ?|, )(?={_TITLE}(?: ?— ?| [–-] |: | \()(?:{DIE}|[0-9]+ |Causes ))"
    rf"|(?<=\.) (?={_TITLE} — )"
)
_BULLET = re.compile(r"^(?:[•*-]|[0-9]{1,2}[.)]) ")
_NOTE = re.compile(r"(?:^| )Note: ")


@dataclass
class _Written:
    name: str
    lines: list[str] = field(default_factory=list)


def read_attacks(cell: str) -> list[tuple[MonsterAttack, str]]:
    """Each attack of a cell, with the wording in it that could only be kept as a note."""
    return [_attack(each.name, " ".join(each.lines)) for each in _split(cell)]


def _attack(name: str, text: str) -> tuple[MonsterAttack, str]:
    rules, *notes = _NOTE.split(text, maxsplit=1)
    draft: Draft = {}
    unread = wording.read(rules, _PHRASES, draft)
    return MonsterAttack(name=name, note=words(unread, *notes), **draft), unread


def _split(cell: str) -> list[_Written]:
    attacks: list[_Written] = []
    for raw in cell.splitlines():
        line = _BULLET.sub("", " ".join(raw.split()))
        note = _NOTE.search(line)
        rules, aside = (line[: note.start()], line[note.start() :]) if note else (line, "")
        *pieces, last = _NEXT_ATTACK.split(rules)
        for piece in (*pieces, last + aside):
            if not is_nothing(piece):
                _add(attacks, piece.strip())
    return attacks


def _add(attacks: list[_Written], line: str) -> None:
    titled = _DASHED.fullmatch(line) or _NAMED.fullmatch(line) or _BEFORE_DICE.fullmatch(line)
    nameless = _NAMELESS.match(line) and not _DASHED.fullmatch(line)
    if titled and not nameless:
        attacks.append(_Written(titled["name"], [titled["text"].strip()]))
    elif not nameless and len(line) <= MAX_NAME and len(line.split()) < 4 and line[-1] != ".":
        attacks.append(_Written(line))
    elif attacks and not (re.match(DIE, line) and any(attacks[-1].lines)):
        attacks[-1].lines.append(f". {line}" if any(attacks[-1].lines) else line)
    else:
        attacks.append(_Written("Attack", [line]))


def write_damage(dice: str, elements: tuple[str, ...], piercing: bool) -> str:
    return words(counted(dice), names(elements), piercing and "Piercing", "damage")


def counted(dice: str) -> str:
    return re.sub(r"(?<![0-9])d", "1d", dice)


def write_attack(attack: MonsterAttack) -> str:
    """Text that `read_attacks` turns back into this attack."""
    reach = {1: "", ANY_NUMBER: "all enemies"}.get(attack.targets, f"{attack.targets} enemies")
    fixed = () if attack.random_element else attack.elements
    among = attack.elements and f"({names(attack.elements, 'or')})"
    hold = attack.hold
    return words(
        f"{attack.name} —",
        attack.dice
        and words(
            write_damage(attack.dice, fixed, attack.piercing),
            attack.random_element and words("of a random element", among),
            reach and f"to {reach}",
        )
        + (", ranged." if attack.ranged else "."),
        attack.statuses and sentence("causes", names(attack.statuses)),
        hold and f"Holds the target as “{hold.name}”.",
        hold and hold.damage and f"{counted(hold.damage)} damage each turn.",
        hold and hold.movement and f"{hold.movement} to Movement.",
        attack.reflect and "Reflects the next attack.",
        reach and not attack.dice and f"Hits {reach}.",
        attack.note and words("Note:", *attack.note.split()),
    )
