"""Comparing exported files."""


def assert_holds(now, then):
    """Later releases may add keys, and lose none."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then
