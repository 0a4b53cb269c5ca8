"""A fast Sokoban solver whose every answer says what is proven.

>>> import minpush
>>> result = minpush.solve("######\\n#@$ .#\\n######", objective="moves")
>>> result.status, result.solution, result.actions("gym-sokoban")
('optimal', 'RR', [4, 4])
"""

from . import _native
from ._errors import Error, LimitError, TooLargeError
from ._generate import generate
from ._judging import Grade, Hint, Rating, Verification, grade, hint, verify
from ._level import Level, load, loads
from ._results import Result, Results
from ._solving import improve, min_push_box, solve, solve_many
from ._table import DistanceTable

__version__: str = _native.VERSION

__all__ = [
    "DistanceTable",
    "Error",
    "Grade",
    "Hint",
    "Level",
    "LimitError",
    "Rating",
    "Result",
    "Results",
    "TooLargeError",
    "Verification",
    "generate",
    "grade",
    "hint",
    "improve",
    "load",
    "loads",
    "min_push_box",
    "solve",
    "solve_many",
    "verify",
]
