"""What `make bench` times. A test fails for any route, action or preparation without a row."""

from benchmarks.rows import (
    accounts,
    actions,
    characters,
    files,
    homebrew,
    pages,
    preparing,
    printing,
    table,
)
from benchmarks.rows.actions import ROLL

# Later rows add to what the earlier ones read.
ROWS = [
    *pages.ROWS,
    *files.ROWS,
    *actions.ROWS,
    *preparing.ROWS,
    *printing.ROWS,
    *table.ROWS,
    *characters.ROWS,
    *accounts.ROWS,
    *homebrew.ROWS,
]

__all__ = ["ROLL", "ROWS"]
