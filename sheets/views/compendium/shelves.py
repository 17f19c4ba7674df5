"""The compendium's lists and entries."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse

from rules import compendium, reference
from rules.models import Kind
from sheets.forms.compendium import MonsterFilter
from sheets.views.compendium.reader import SECTIONS, Reader, reader_for
from sheets.views.pages import page, page_of

_KINDS: dict[str, Kind] = {
    "classes": "classes",
    "skills": "custom_skills",
    "items": "items",
    "monsters": "monsters",
}
_SECTION_OF = {"Status": "statuses", "Element": "elements", "Stat": "skills"}


def _show(request: HttpRequest, reader: Reader, template: str, **context: object) -> HttpResponse:
    frame: dict[str, object] = {"reader": reader, "glossary": compendium.TERMS}
    if reader.seat and reader.campaign:
        frame |= {"seat": reader.seat, "campaign": reader.campaign, "game": reader.seat.game}
    return page(request, f"compendium/{template}.html", frame | context)


def section(
    request: HttpRequest, name: str = "classes", campaign_id: UUID | None = None
) -> HttpResponse:
    reader = reader_for(request, campaign_id)
    if name not in SECTIONS:
        raise Http404
    listing = _listing(request, reader, name)
    return _show(request, reader, name, section=name, title=name.title(), listing=True, **listing)


def _listing(request: HttpRequest, reader: Reader, name: str) -> dict[str, object]:
    catalog = reader.catalog
    match name:
        case "skills":
            return {"paged": page_of(request, list(catalog.custom_skills.values()), 100)}
        case "items":
            items, names = compendium.by_category(catalog), compendium.CATEGORY_NAMES
            shelves = {key: (title, compendium.symbol_of(key)) for key, title in names.items()}
            return {"paged": page_of(request, items, 100), "shelves": shelves}
        case "monsters":
            form = MonsterFilter(request.GET)
            habitats = compendium.habitats(catalog)
            return {
                "form": form,
                "asked": {key: request.GET[key] for key in form.fields if request.GET.get(key)},
                "habitats": [("", "Any"), *zip(habitats, habitats, strict=True)],
                "paged": page_of(request, form.pick(compendium.bestiary(catalog)), 24),
            }
    return {"topics": reference.RULES}


def entry(
    request: HttpRequest, name: str, slug: str, campaign_id: UUID | None = None
) -> HttpResponse:
    reader = reader_for(request, campaign_id)
    if name == "terms" and (term := compendium.TERMS.get(slug)):
        paged = page_of(request, compendium.mentioning(reader.catalog, term), 30)
        home = "skills" if slug in reference.SKILL_TEXTS else _SECTION_OF.get(term.label, "rules")
        return _show(request, reader, "term", section=home, title=term.name, term=term, paged=paged)
    found = getattr(reader.catalog, _KINDS[name]).get(slug) if name in _KINDS else None
    if found is None:
        raise Http404
    kind = _KINDS[name]
    return _show(request, reader, "entry", section=name, title=found.name, kind=kind, entry=found)
