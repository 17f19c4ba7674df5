from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from rules.geometry.maps import BOX_HEIGHT, BOX_WIDTH, lay_out


@given(st.lists(st.tuples(st.integers(0, 14), st.integers(0, 14)), max_size=25))
def test_areas_never_overlap_or_leave_the_map(passages):
    layout = lay_out(range(15), passages)
    for x, y in layout.centres.values():
        assert BOX_WIDTH / 2 <= x <= layout.width - BOX_WIDTH / 2
        assert BOX_HEIGHT / 2 <= y <= layout.height - BOX_HEIGHT / 2
    for (x, y), (other_x, other_y) in combinations(layout.centres.values(), 2):
        assert abs(x - other_x) > BOX_WIDTH or abs(y - other_y) > BOX_HEIGHT


def test_each_area_of_a_chain_is_drawn_beside_the_next():
    chain = list(pairwise(range(12)))
    centres = lay_out(range(12), chain).centres
    for start, end in chain:
        (x, y), (next_x, next_y) = centres[start], centres[end]
        assert abs(x - next_x) < 2 * BOX_WIDTH and abs(y - next_y) < 2 * BOX_HEIGHT
