"""Drop in a puzzle screenshot, get it back with the answer drawn on.

    answer = gridglance.solve("screenshot.png")
    print(answer.status, answer.message)
    answer.save("answer.png")

The names below load on first use, so that `gridglance.solver` stays free of image libraries.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridglance.answer import Answer
    from gridglance.api import explain, hint, mistakes, rate, solve
    from gridglance.solver import Board, GridglanceError

__all__ = ["Answer", "Board", "GridglanceError", "explain", "hint", "mistakes", "rate", "solve"]
__version__ = "0.3.0"

_HOMES = {"Answer": "answer", "Board": "solver", "GridglanceError": "solver"}

# A clone without symbolic links has plain files where the links to its top folders should be.
if Path(__file__).with_name("solver").is_file():
    __path__.append(str(Path(__file__).parents[1]))


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
