"""`make bench` leaves nothing out. Its rows are in benchmarks/rows/."""

from benchmarks.rows import ROWS
from rules.engine.actions import ACTIONS
from sheets.play.preparing import EDITS
from tests.sheets.access.test_routes import calls


def sent_to(*routes):
    return {row.fields["action"] for row in ROWS if row.route in routes}


def test_every_route_has_a_row_for_each_of_its_methods():
    timed = {(row.method, row.route) for row in ROWS}
    assert not sorted({(call.method, call.route) for call in calls()} - timed)


def test_every_action_has_a_row():
    assert sent_to("act", "campaign_act") == set(ACTIONS)


def test_every_change_to_preparations_has_a_row():
    assert sent_to("prepare_edit") == set(EDITS)


def test_no_two_rows_share_a_name():
    assert len({str(row) for row in ROWS}) == len(ROWS)
