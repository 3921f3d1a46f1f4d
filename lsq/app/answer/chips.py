"""The bundled chips, as the points of `lsq moore`."""

import re
from dataclasses import replace

from lsq import datasets
from lsq.app.read import Columns, Request, read_request

CHIPS = datasets.FOLDER / "transistors.csv"
CREDIT = "Data: Wikipedia, “Transistor count” (CC BY-SA), and Epoch AI (CC BY)"
_MEASURES = {"transistors": "transistor count", "transistors/area_mm2": "transistors per mm²"}


def read_chips(request: Request) -> Columns:
    """Processors, unless the request speaks of other kinds."""
    texts = [each if isinstance(each, str) else f"{each[0]}=" for each in request.conditions]
    of_kinds = any(re.match(r"(?i)\s*kind\s*!?=", text) for text in [*texts, f"{request.by}="])
    where = request.conditions if of_kinds else [*request.conditions, "kind=cpu"]
    x, y = request.x or "year", request.y or "transistors"
    chips = read_request(
        CHIPS, replace(request, x=x, y=y, where=where, pool=not request.ys[1:]), ""
    )
    kinds = [each for each in chips.chosen if each[:2] == ("kind", "=")]
    kind = f"{kinds[0][2].upper()} " if len(kinds) == 1 else ""
    name = kind + _MEASURES.get(chips.y_name.replace(" ", ""), chips.y_name)
    name = name[0].upper() + name[1:] if chips.y_name == "transistors" else name
    chosen = tuple(each for each in chips.chosen if not kind or each not in kinds)
    chips = replace(chips, y_name=name, y_quantity=name, chosen=chosen)
    return replace(chips, x_name="Year", x_quantity="Year") if x == "year" else chips
