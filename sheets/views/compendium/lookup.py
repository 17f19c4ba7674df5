"""The panels that any page can open: the search, and what a term means."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from rules import compendium
from sheets.views.compendium.reader import reader_for

HITS = 12


def search(request: HttpRequest, campaign_id: UUID | None = None) -> HttpResponse:
    reader = reader_for(request, campaign_id)
    query = request.GET.get("q", "")[:100].strip()
    found = compendium.search(reader.catalog, query)
    context = {"reader": reader, "query": query, "found": found[:HITS], "total": len(found)}
    return render(request, f"compendium/{'hits' if 'q' in request.GET else 'search'}.html", context)


def explain(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in compendium.TERMS:
        raise Http404
    return render(request, "compendium/explain.html", {"term": compendium.TERMS[slug]})
