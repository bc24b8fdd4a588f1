"""The seats' rewards."""

from collections.abc import Iterable


class Returns(dict[str, float]):
    """Each playing seat's reward, by its name or by its place in `Game.seats`."""

    def __init__(self, rewards: Iterable[tuple[str, float]] = ()) -> None:
        super().__init__(rewards)

    def __missing__(self, key: str | int) -> float:
        if isinstance(key, int):
            return list(self.values())[key]
        raise KeyError(key)
