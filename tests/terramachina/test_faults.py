"""A few rounds of each fault. `python -m benchmarks.faults` runs many."""

import sys
from contextlib import closing
from dataclasses import replace

import pytest

from benchmarks import faults
from benchmarks.site import free_port


def test_a_killed_server_keeps_every_acknowledged_action(sqlite_site):
    assert faults.kill(sqlite_site, rounds=2).acknowledged


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to limit a running process")
def test_a_full_disk_is_explained_and_leaves_the_data_whole(sqlite_site):
    assert faults.fill_disk(sqlite_site, rounds=3).interrupted == 3


def test_workers_outlast_a_restart_of_postgresql(postgres_site, cluster):
    ledger = faults.restart_database(postgres_site, cluster, rounds=2)
    assert ledger.acknowledged
    assert ledger.interrupted


def test_live_updates_cross_between_servers_even_after_an_outage(postgres_site, cluster):
    here, there = postgres_site, replace(postgres_site, port=free_port())
    world = faults.small_party(here)
    with here.serving(), there.serving(), closing(world.follow(world.gm, there.port)) as board:
        number = int(board.next())
        assert board.next("presence") == "1"
        with closing(world.follow(world.player)):
            assert board.next("presence") == "2"
        assert board.next("presence") == "1"

        world.do("roll", skill="melee")
        assert int(board.next()) == number + 1
        cluster.control("restart")
        world.do("roll", skill="melee")
        assert int(board.next()) == number + 2
