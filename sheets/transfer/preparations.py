"""A campaign's scenarios and encounters, as part of a file."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import Field, model_validator

from rules.engine.refusals import Invalid
from rules.engine.schema import Description, Key, Name, Notes, Schema
from rules.preparing import MAX_AREAS, MAX_PASSAGES, Hoard, Lineup
from sheets.limits import CAMPAIGN_RECORDS
from sheets.models import Area, Campaign, Encounter, Passage, Scenario


class AreaFile(Schema):
    id: Key
    name: Name
    description: Description = ""
    notes: Notes = ""
    safe: bool = True
    lodging: bool = False
    revealed: bool = False
    treasure: Hoard = ()


class PassageFile(Schema):
    start: Key
    end: Key
    secret: bool = False


class ScenarioFile(Schema):
    name: Name
    goal: Description = ""
    notes: Notes = ""
    ended: bool = False
    areas: tuple[AreaFile, ...] = Field((), max_length=MAX_AREAS)
    passages: tuple[PassageFile, ...] = Field((), max_length=MAX_PASSAGES)

    @model_validator(mode="after")
    def _passages_join_its_areas(self) -> Self:
        known = {area.id for area in self.areas}
        pairs = {frozenset((each.start, each.end)) for each in self.passages}
        if len(pairs) < len(self.passages):
            raise ValueError(f"{self.name} lists a passage twice.")
        if not all(len(pair & known) == 2 for pair in pairs):
            raise ValueError(f"Each passage in {self.name} must join two of its areas.")
        return self


class EncounterFile(Schema):
    name: Name
    notes: Notes = ""
    area: Key | None = None
    foes: Lineup = ()
    fought: bool = False


class Preparations(Schema):
    scenarios: tuple[ScenarioFile, ...] = ()
    encounters: tuple[EncounterFile, ...] = ()


def _read(schema: type[Schema], row: object, **given: object) -> dict[str, object]:
    return {name: getattr(row, name) for name in schema.model_fields if name not in given} | given


def export_encounter(row: Encounter) -> EncounterFile:
    area = row.area_id and str(row.area_id)
    return EncounterFile.model_validate(_read(EncounterFile, row, area=area))


def export_scenario(row: Scenario) -> ScenarioFile:
    areas = [_read(AreaFile, area, id=str(area.pk)) for area in row.areas.all()]
    passages = [
        _read(PassageFile, each, start=str(each.start_id), end=str(each.end_id))
        for each in sorted(row.passages.all(), key=lambda each: each.pk)
    ]
    return ScenarioFile.model_validate(_read(ScenarioFile, row, areas=areas, passages=passages))


def import_preparations(
    campaign: Campaign, preparations: Preparations, known: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Add them to a campaign. Give each area's new id by its id in the file.

    `known` holds the areas of the file's earlier parts.
    """
    ids = dict(known or {})
    start = campaign.scenarios.count()
    CAMPAIGN_RECORDS.check(start, len(preparations.scenarios))
    scenarios, areas, passages = [], [], []
    for position, file in enumerate(preparations.scenarios, start):
        fields = file.model_dump(exclude={"areas", "passages"})
        scenarios.append(scenario := Scenario(campaign=campaign, position=position, **fields))
        for place, area in enumerate(file.areas):
            if area.id in ids:
                raise Invalid("Two areas have the same id.", "file")
            areas.append(Area(scenario=scenario, position=place, **area.model_dump(exclude={"id"})))
            ids[area.id] = str(areas[-1].pk)
        passages += [
            Passage(scenario=scenario, start_id=ids[p.start], end_id=ids[p.end], secret=p.secret)
            for p in file.passages
        ]
    Scenario.objects.bulk_create(scenarios)
    Area.objects.bulk_create(areas)
    Passage.objects.bulk_create(passages)
    _import_encounters(campaign, preparations.encounters, ids)
    return ids


def _import_encounters(
    campaign: Campaign, encounters: Sequence[EncounterFile], areas: Mapping[str, str]
) -> None:
    start = campaign.encounters.count()
    CAMPAIGN_RECORDS.check(start, len(encounters))
    for encounter in encounters:
        if encounter.area and encounter.area not in areas:
            raise Invalid(f"{encounter.name} is in an area that no scenario has.", "file")
    Encounter.objects.bulk_create(
        Encounter(
            campaign=campaign,
            position=position,
            area_id=areas.get(encounter.area or ""),
            **encounter.model_dump(exclude={"area"}),
        )
        for position, encounter in enumerate(encounters, start)
    )
