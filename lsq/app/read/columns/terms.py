"""Formulas such as T^2 or ln(k). They are parsed and walked, and never run as Python."""

import ast
import math
import re
from collections.abc import Callable, Container
from typing import Any, NamedTuple

import numpy as np

from lsq._support.inputs import DataError, Floats
from lsq.app.read.columns.parsing import Parsed
from lsq.app.read.request import BRACKETED
from lsq.app.read.spelling.words import split_unit
from lsq.app.read.table.grid import Grid, places_of

_FUNCTIONS: dict[str, Any] = {"ln": np.log, "log10": np.log10, "exp": np.exp, "sqrt": np.sqrt}
_FUNCTIONS |= {"sin": np.sin, "cos": np.cos, "tan": np.tan}
_OPERATIONS: dict[type, Any] = {ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply}
_OPERATIONS |= {ast.Div: np.divide, ast.Pow: np.power, ast.USub: np.negative, ast.UAdd: np.positive}
_SIGNS = {"^": "**", "²": "**2.0 ", "³": "**3.0 ", "×": "*", "·": "*", "÷": "/", "−": "-"}
_HELP = f"It may hold columns, numbers, + - * / ^, brackets, pi, {', '.join(_FUNCTIONS)}."
MAX_FORMULA = 200


class Term(NamedTuple):
    """A column, or a formula of columns."""

    columns: list[int]
    tree: ast.expr | None = None  # in which column 3 is the name c3
    name: str = ""


def parse_formula(text: str, table: Grid, find: Callable[[str], int]) -> Term:
    """`find` gives the column of a name."""
    if len(text) > MAX_FORMULA:
        raise DataError(f"a formula may have at most {MAX_FORMULA} characters.")
    names = {name for each in table.headings for name in (each, split_unit(each)[0])}
    names = {name for name in names if name[:1].isalpha() and name.lower() in text.lower()}
    known = "".join(rf"{re.escape(name)}(?![^\W²³])|" for name in sorted(names, key=len)[::-1])
    tokens = (
        rf"(?i)(?:{'|'.join(_FUNCTIONS)}|log)(?=\s*\()|{BRACKETED}"
        r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)"
        rf"|(?P<name>{known}[^\W²³]+)|(?s:.)"
    )
    code, told, columns = "", "", []
    for token in re.finditer(tokens, text):
        word = token[0].lower()
        if token["number"] and math.isfinite(float(word)):
            code += f" {float(word)!r} "
        elif word in ("pi", "π") and not places_of(table.headings, word):
            code += f" {math.pi!r} "
        elif name := token[1] or token["name"]:
            columns.append(j := find(name))
            quantity = split_unit(table.headings[j])[0] or token[0]
            quantity = name if quantity.startswith(f"{name} (") else quantity  # k (10^-3/s)
            code += f" c{j} "
            told += f"({quantity})" if re.search(r"[-+*/^]", quantity) else quantity
            continue
        elif word in _FUNCTIONS or word in "+-*/() " or word in _SIGNS:
            code += _SIGNS.get(word, word)
        else:
            raise DataError(f'"{token[0]}" has no place in the formula "{text}". {_HELP}')
        told += token[0]
    try:
        tree = ast.parse(code.strip(), mode="eval").body
        with np.errstate(all="ignore"):
            _evaluate(tree, {f"c{j}": 1.0 for j in columns})
    except (SyntaxError, LookupError):
        advice = "Check its brackets, and write 2*T for 2T."
        raise DataError(f'the formula "{text}" cannot be read. {advice}') from None
    told = re.sub(r"(?:\^|\*\*) ?([23])(?![\d.])", lambda power: "²³"[int(power[1]) - 2], told)
    return Term(list(dict.fromkeys(columns)), tree, told.strip())


@np.errstate(all="ignore")
def calculate(tree: ast.expr, columns: dict[int, Parsed]) -> tuple[Floats, Floats | None]:
    """A formula's values, and their error bars to first order if any column has some."""
    values: dict[str, Any] = {f"c{j}": each.values for j, each in columns.items()}
    degrees = {f"c{j}" for j, each in columns.items() if re.fullmatch("°|deg(rees?)?", each.unit)}
    _check_radians(tree, columns)
    result, bars = _evaluate(tree, values, degrees), None
    for j, each in columns.items():
        if each.bars is not None:
            # The complex step: f(x + ih) is f(x) + ih f'(x), with no difference to lose digits in.
            stepped = values | {f"c{j}": each.values + 1e-20j * each.bars}
            moved = 1e20 * _evaluate(tree, stepped, degrees).imag
            bars = np.hypot(0 if bars is None else bars, moved)
    return result, bars


def _check_radians(tree: ast.expr, columns: dict[int, Parsed]) -> None:
    """An angle with no unit that goes past a full turn of radians is most likely in degrees."""
    for function, j in re.findall(r"(sin|cos|tan)\(c(\d+)\)", ast.unparse(tree)):
        angle = columns[int(j)]
        if not angle.unit and (large := abs(angle.values) > 7).any():
            name = angle.column.name
            raise DataError(
                f"{angle.column.at(large.argmax())} may be in degrees. If so, write "
                f'{function}([{name}]*pi/180). If not, head the column "{name} (rad)".'
            )


def _evaluate(node: ast.expr, values: dict[str, Any], degrees: Container[str] = ()) -> Any:
    match node:
        case ast.Constant(float(number)):
            return np.float64(number)
        case ast.Name(name):
            return values[name]
        case ast.UnaryOp(sign, operand):
            return _OPERATIONS[type(sign)](_evaluate(operand, values, degrees))
        case ast.BinOp(left, operation, right):
            sides = (_evaluate(each, values, degrees) for each in (left, right))
            return _OPERATIONS[type(operation)](*sides)
        case ast.Call(ast.Name(name), [argument], []):
            value = _evaluate(argument, values, degrees)
            in_degrees = name in ("sin", "cos", "tan") and _is_angle(argument, degrees)
            return _FUNCTIONS[name](value * np.pi / 180 if in_degrees else value)
    raise SyntaxError


def _is_angle(node: ast.expr, degrees: Container[str]) -> bool:
    """Whether it is like 2*θ, for θ in degrees, and has no π or 57.3 that makes radians of it."""
    parts: list[Any] = list(ast.walk(node))
    numbers: list[Any] = [each.value for each in parts if isinstance(each, ast.Constant)]
    converts = any(number % 0.5 or number == 57 for number in numbers)
    return not converts and any(each.id in degrees for each in parts if isinstance(each, ast.Name))


def unit_of_formula(tree: ast.expr, columns: dict[int, Parsed]) -> str:
    """Such as s² or g/cm³, or "" if it is not plain."""
    powers = _powers(tree, {f"c{j}": each.unit for j, each in columns.items()}) or {}
    sides: dict[bool, list[str]] = {True: [], False: []}
    for unit, power in powers.items():
        is_compound = not unit.isalpha() and (abs(power) > 1 or ("/" in unit and len(powers) > 1))
        if abs(power) not in (1, 2, 3) or is_compound:
            return ""
        sides[power > 0].append(unit + {1: "", 2: "²", 3: "³"}[int(abs(power))])
    return "/".join(["·".join(sides[True]), *sides[False]]) if sides[True] else ""


def _powers(node: ast.expr, units: dict[str, str]) -> dict[str, float] | None:
    """The power of each unit, or None if a number or a function may have changed the unit."""
    match node:
        case ast.Name(name) if units[name]:
            return {units[name]: 1}
        case ast.BinOp(base, ast.Pow(), ast.Constant(float(power))):
            return {unit: power * each for unit, each in (_powers(base, units) or {}).items()}
        case ast.BinOp(left, operation, right):
            a, b = _powers(left, units), _powers(right, units)
            if a and b and isinstance(operation, ast.Mult | ast.Div):
                sign = 1 if isinstance(operation, ast.Mult) else -1
                return {k: n for k in a | b if (n := a.get(k, 0) + sign * b.get(k, 0))}
            return a if a == b and isinstance(operation, ast.Add | ast.Sub) else None
    return None
