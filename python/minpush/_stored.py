"""Pickles that later releases can open.

A pickle holds a call of `restore` with a version, a class's public name and named fields. So this
module and that function keep their names, and a field that is added must have a default.
"""

import dataclasses
import importlib
from typing import Any

from ._errors import Error

VERSION = 1


class Stored:
    """Pickles a dataclass by its fields. Other classes override the two private methods."""

    __slots__ = ()

    def _fields(self) -> dict[str, Any]:
        record: Any = self
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(record)}

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> object:
        return cls(**fields)

    def __reduce__(self) -> tuple[Any, ...]:
        public = next(kind for kind in type(self).__mro__ if kind.__module__.startswith("minpush."))
        return restore, (VERSION, public.__name__, self._fields())


def restore(version: int, name: str, fields: dict[str, Any]) -> object:
    if version > VERSION:
        raise Error(f"this {name} was pickled by a later release of minpush; upgrade to open it")
    kind: type[Stored] = getattr(importlib.import_module("minpush"), name)
    return kind._from_fields(fields)
