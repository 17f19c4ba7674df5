import json
import re
from pathlib import Path

from rules.engine.actions import parse_action
from sheets.models import ApiToken
from sheets.transfer.character_file import CharacterFile

DOCS = Path(__file__).parents[3] / "docs"


def block(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


def test_the_example_prints_what_the_page_says(server, gm, monkeypatch, capsys):
    monkeypatch.setenv("TERRAMACHINA_URL", f"http://127.0.0.1:{server.port}")
    monkeypatch.setenv("TERRAMACHINA_TOKEN", ApiToken.issue(gm, "Example"))
    exec(block("api.md", "python"), {})
    assert capsys.readouterr().out == block("api.md", "text")


def test_the_sample_actions_and_file_are_valid():
    lines = block("api.md", "json").splitlines()
    assert [parse_action(json.loads(line)).action for line in lines][:2] == ["roll", "adjust"]
    assert CharacterFile.model_validate_json(block("files.md", "json")).name == "Tessa"


def test_the_published_schema_is_current():
    published = json.loads((DOCS / "character.schema.json").read_text(encoding="utf-8"))
    assert published == CharacterFile.model_json_schema(), "Run `make schema`."
