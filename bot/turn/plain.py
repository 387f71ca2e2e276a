"""Frozen dataclasses to and from the plain data that a slot or a command holds."""

from dataclasses import MISSING, fields, is_dataclass
from datetime import date, time, timedelta
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")

_hints = cache(get_type_hints)


def to_plain(value: Any) -> Any:
    """A value as JSON data. Fields that have their default are left out."""
    if is_dataclass(value):
        pairs = ((field, getattr(value, field.name)) for field in fields(value))
        return {
            field.name: to_plain(part)
            for field, part in pairs
            if field.default is MISSING or part != field.default
        }
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, frozenset):
        return sorted(value)
    return [to_plain(part) for part in value] if isinstance(value, tuple | list) else value


def from_plain(kind: type[T], data: Any) -> T:
    """The value of that type which `to_plain` wrote. Other data raises a TypeError or a ValueError."""
    return _read(kind, data)


def _read(kind: Any, data: Any) -> Any:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if data is None and NoneType in inner else _read(inner[0], data)
    if origin in (tuple, list, frozenset):
        return origin(_read(inner[0], part) for part in _checked(list, data))
    if hasattr(kind, "__dataclass_fields__"):
        hints = _hints(kind)
        return kind(
            **{name: _read(hints.get(name, Any), part) for name, part in _checked(dict, data).items()}
        )
    if kind is Any or origin is dict:
        return data
    if issubclass(kind, Enum):
        return kind(data)
    if issubclass(kind, date | time):
        return kind.fromisoformat(data)
    if kind is timedelta:
        return timedelta(seconds=data)
    return _checked(int | float if kind is float else kind, data)


def _checked(kind: Any, data: Any) -> Any:
    if not isinstance(data, kind):
        raise TypeError(f"{kind} was expected")
    return data
