"""Events that make no sense at all, which only a damaged file can hold."""


class ImpossibleEvent(ValueError):
    """Its text names the field at fault."""


def require(condition: bool, field: str) -> None:
    if not condition:
        raise ImpossibleEvent(field)


def require_within(values: tuple[int, ...], cards: int) -> None:
    require(bool(values) and min(values) >= 0 and max(values) <= cards, "values")
