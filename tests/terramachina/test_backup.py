import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from benchmarks import faults
from benchmarks.site import request
from sheets.models import Character, User
from terramachina import housekeeping
from terramachina.backup import write
from tests.factories import do, make_campaign, make_character

SAMPLES = sorted(Path(__file__).with_name("samples").glob("backup-*.zip"))


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def backup(transactional_db, gm, player, tmp_path):
    make_character(player, make_campaign(gm, player), name="Мира")
    return write.back_up(tmp_path / "backup.zip")


def tables(path):
    with ZipFile(path) as zipped:
        names = [name for name in zipped.namelist() if name.endswith(".jsonl")]
        lines = {name: zipped.read(name).splitlines() for name in names}
    return {
        name: sorted(json.dumps(json.loads(line), sort_keys=True) for line in each)
        for name, each in lines.items()
    }


def tamper(path, member, change):
    with ZipFile(path) as zipped:
        members = {name: zipped.read(name) for name in zipped.namelist()}
    with ZipFile(path, "w") as zipped:
        for name, data in members.items():
            zipped.writestr(name, change(data) if name == member else data)


def test_a_restore_brings_everything_back_and_keeps_what_it_replaced(backup, player, tmp_path):
    do(player, Character.objects.get(), "adjust", pool="hp", by=-3)
    later = tables(write.back_up(tmp_path / "later.zip"))
    call_command("restore", backup)
    assert tables(write.back_up(tmp_path / "again.zip")) == tables(backup) != later
    assert [tables(copy) for copy in write.folder().iterdir()] == [later]
    assert backup.stat().st_mode & 0o077 == 0
    do(player, Character.objects.get(), "adjust", pool="hp", by=-1)  # New rows find free ids.


@pytest.mark.parametrize(
    ("member", "change", "cause"),
    [
        ("manifest.json", lambda data: b"{}", "not a backup"),
        ("manifest.json", lambda data: data.replace(b'"format": 1', b'"format": 2'), "newer"),
        ("manifest.json", lambda data: data.replace(b"0001_", b"9999_"), "newer"),
        ("sheets_event.jsonl", lambda data: data[:-20], "damaged"),
        ("sheets_user.jsonl", lambda data: b"", "rows of sheets_user are missing"),
        ("sheets_user.jsonl", lambda data: data * 2, "database refused"),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause_and_changes_nothing(backup, member, change, cause):
    before = tables(backup)
    tamper(backup, member, change)
    with pytest.raises(CommandError, match=cause):
        call_command("restore", backup)
    assert tables(write.back_up(backup)) == before


def test_a_file_that_is_no_backup_is_neither_restored_nor_overwritten(db, tmp_path):
    notes = tmp_path / "notes.txt"
    with pytest.raises(CommandError, match="No such file"):
        call_command("restore", notes)
    notes.write_text("The duke did it.")
    for command in ("restore", "backup"):
        with pytest.raises(CommandError, match="not a backup"):
            call_command(command, notes)
    assert notes.read_text() == "The duke did it."


def test_a_backup_taken_under_writes_moves_to_postgresql_and_back(
    sqlite_site, postgres_site, tmp_path
):
    world = faults.small_party(sqlite_site)
    path = tmp_path / "moving.zip"
    for origin, target in [(sqlite_site, postgres_site), (postgres_site, sqlite_site)]:
        world.port = origin.port
        with origin.serving():
            ledger = faults.Ledger(world)
            with ledger.paying(pause=0.1):
                origin.run("backup", path)
        target.run("restore", path)
        target.run("backup", tmp_path / "arrived.zip")
        assert tables(tmp_path / "arrived.zip") == tables(path)

        world.port = target.port
        with target.serving():
            assert ledger.total() > ledger.expected
            assert request(target.port, "GET", "/account/", None, world.player.headers)[0] == 200
            # Payments after the backup are absent; those before it must be whole.
            ledger.unchecked = {key: (who, None) for key, (who, _) in ledger.unchecked.items()}
            ledger.audit()


def test_an_upgrade_is_preceded_by_a_backup_that_this_release_opens(backup):
    call_command("migrate", "sessions", "zero", verbosity=0)
    call_command("token", "Newcomer", "--create")
    (copy,) = write.folder().glob("before-upgrade-*")
    assert "django_session.jsonl" not in tables(copy)
    call_command("restore", copy)
    assert "django_session" in connection.introspection.table_names()
    assert {user.name for user in User.objects.all()} == {"Gamemaster", "Player"}


def test_the_backups_of_earlier_releases_still_open(transactional_db, client_for):
    assert SAMPLES
    for sample in SAMPLES:
        call_command("restore", sample)
        character = Character.objects.exclude(owner=None).filter(leader=None)[0]
        assert character.name in client_for(character.owner).get("/").text


def test_daily_backups_roll_over_and_spare_the_others(backup, settings):
    settings.DAILY_BACKUPS = 2
    old = ["before-upgrade-2001-01-01.zip", "daily-2001-01-01.zip", "daily-2001-01-02.zip"]
    for name in old:
        write.back_up(write.folder() / name)
    housekeeping.back_up_daily()
    housekeeping.back_up_daily()
    *kept, today = sorted(write.folder().iterdir())
    assert [each.name for each in kept] == [old[0], old[2]]
    assert tables(today) == tables(backup)
