"""Every go variant as an environment for research.

>>> import henka
>>> game = henka.Game("atom size=5")
>>> game.step(game.action_number("C3"))
>>> game.to_act
['white']

`henka.lab` runs experiments. `henka.pettingzoo` and `henka.openspiel` need those libraries.
"""

import importlib
from types import ModuleType

from ._core import Batch, Bot, Error, Game, __version__, variants
from .returns import Returns

__all__ = ["Batch", "Bot", "Error", "Game", "Returns", "__version__", "variants"]


def __getattr__(name: str) -> ModuleType:
    """Imports a submodule when it is first used, so that its library stays optional."""
    if name in ("lab", "openspiel", "pettingzoo"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
