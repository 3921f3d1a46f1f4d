"""Tell a table's header from the titles above it and the data below it."""

import re
from collections import Counter
from itertools import pairwise

from lsq.app.read.rows.sheet import Row, reach
from lsq.app.read.spelling.kinds import is_gap, is_name, is_time, is_value
from lsq.app.read.spelling.numbers import match_number
from lsq.app.read.spelling.typography import Cell, shown
from lsq.app.read.spelling.words import UNIT, narrow
from lsq.app.read.table.grid import places_of

_UNIT = (
    rf"{UNIT}|(?i:[(\[].*[)\]]|in .*|\W*|\w{{1,2}}[²³]?|°.|.{{1,4}}/.{{1,4}}|[ymd/.-]+|units?"
    r"|(thousand|[mb]illion)s?( .*)?)"
)


class Head:
    """The first rows of a sheet, and which of their cells hold values."""

    def __init__(self, rows: list[Row], breaks: set[int], *, spaced: bool) -> None:
        self.rows, self.apart = [row.cells[:100] for row in rows], [r.line in breaks for r in rows]
        self.names = [row.cells for row in rows]
        self.values = [{j for j, cell in enumerate(row) if is_value(cell)} for row in self.rows]
        self.filled = [len(row) - row.count("") for row in self.rows]
        enough = 2 if sum(len(row) > 1 for row in self.values) > len(rows) / 20 else 1
        self.data = [i for i, row in enumerate(self.values) if len(row) >= enough]
        if spaced and self.data:  # prose splits at spaces too, but not into rows of one length
            usual = Counter(self.filled[i] for i in self.data).most_common()[0][0]
            self.data = [i for i in self.data if self.filled[i] in (usual, len(self.values[i]))]
        counts = Counter(j for i in self.data for j in self.values[i])
        self.numeric = {j for j, count in counts.items() if 2 * count >= len(self.data)}

    def find(self, wanted: list[str]) -> tuple[int, int | None]:
        """Which row is the first that is plainly data, and which is the header, if any."""
        if not self.data:
            return len(self.rows), next(filter(self.heads, range(len(self.rows))), None)
        start = next(filter(self.is_data, self.data), self.data[-1])
        above = range(start - 1, -1, -1)
        words = [name for name in wanted if not is_value(name) or is_time(name)]
        for i in [start] * all(map(is_time, words)) + list(above) if words else []:
            names = list(map(shown, self.names[i]))
            if self.filled[i] > 1 and all(places_of(names, word) for word in words):
                return start, i
        if self.has_details(start):
            return start, 0
        for i in filter(self.heads, above):
            units = all(re.fullmatch(_UNIT, narrow(shown(cell))) for cell in self.rows[i])
            if self.heads(i - 1) and self.filled[i - 1] >= self.filled[i] and units:
                return start, i - 1
            if i and self.times(i - 1) and len({*self.rows[i][1:]} - {""}) < 2:  # years, a unit
                return start, i - 1
            if not (self.heads(i - 1) and len(set(self.rows[i])) == 1):  # as in "lost, lost"
                return start, i
        return start, next(filter(self.half_heads, above), None)

    def has_details(self, start: int) -> bool:
        """Whether titles head the columns, over rows of details, as in the UK's official series."""
        return start > 3 and self.rows[0][0] == "Title" and self.filled[0] == self.filled[start]

    def half_heads(self, i: int) -> bool:
        """Whether a row is a header although a name looks like a value: "Dose, 2020", "2θ, I"."""
        j = min(self.numeric, default=0)
        first, below = (shown([*self.rows[k][j:], ""][0]) for k in (i, self.data[-1]))
        lettered = re.match(r"\d+ ?[^\W\d]", first) and not re.search(r"[^\W\d]", below)
        return self.filled[i] > 1 and (is_name(first) or bool(lettered and self.count_names(i)))

    def count_names(self, i: int) -> int:
        cells = enumerate(self.rows[i])
        return sum(is_name(cell) for j, cell in cells if j in self.numeric or not self.numeric)

    def heads(self, i: int) -> bool:
        if not 0 <= i < len(self.rows):
            return False
        if self.values[i] & self.numeric:
            return self.times(i)
        lone = len(self.rows[i]) == 2 and self.rows[i][0] == ""
        lone = lone or max(self.filled) == 1  # a table of one column
        return self.count_names(i) > 0 and (self.filled[i] > 1 or lone)

    def times(self, i: int) -> bool:
        """Whether a row is like "Country, 2019, 2020", over numbers that are not times."""
        row = [shown(self.rows[i][j]) for j in sorted(self.values[i])]
        if len(set(row)) < 2 or not all(map(is_time, row)):
            return False
        steps = [int(b) - int(a) for a, b in pairwise(row) if len(a + b) == 8 and (a + b).isdigit()]
        is_even = len(steps) > 1 and len(set(steps)) == 1 and abs(steps[0]) <= 50
        if is_even and 0 not in self.values[i]:
            return True
        is_headed = i and self.count_names(i - 1) >= len(row) and not self.apart[i]
        if max(map(abs, steps), default=0) > 50 or (is_headed and len(row) == 2):
            return False
        below = [self.rows[k] for k in self.data if k > i][:5]
        return not any(
            all(any(map(is_time, each[j:][:1])) for each in below) for j in self.values[i]
        )

    def is_only_numbers(self, i: int) -> bool:
        """Whether a row could be a point, and is no title such as "2019, 2021"."""
        return not self.count_names(i) and not all(is_time(self.rows[i][j]) for j in self.values[i])

    def is_data(self, i: int) -> bool:
        mostly_names = self.count_names(i) >= max(len(self.values[i] & self.numeric), 1)
        if mostly_names or self.half_heads(i) or self.times(i):
            return False
        if not self.heads(i + 1):
            return bool(self.values[i] & self.numeric)
        if self.heads(i - 1):  # one row of details may have a header of its own
            return not self.apart[i + 1] or self.rows[i - 1][0] == self.rows[i + 1][0]
        return not self.apart[i + 1] and self.is_only_numbers(i) and self.is_like_the_rest(i)

    def is_like_the_rest(self, i: int) -> bool:
        """Whether a first row of numbers, over a row of words, is a point and not a title."""
        j = min(self.values[i])
        cells = (cell for k in self.data if k >= i for cell in self.rows[k][j:][:1])
        first, *rest = [number.point for number in map(match_number, cells) if number] or [0]
        return not rest or abs(first - rest[0]) <= 3 * (max(rest) - min(rest))

    def first_untitled(self, start: int) -> int:
        """Where a table with no header begins: rows just above `start` may have a bad cell."""
        width = max(map(reach, self.rows[start : start + 1]), default=0)
        for i, row in enumerate(self.rows[:start]):
            fits, unsplit = reach(row) <= width, re.fullmatch(r"\d[-\d.,;\s]+", shown(row[0]))
            if (fits and (reach(row) > 1 or is_value(row[0]) or unsplit)) or is_value(row[-1]):
                return i
        return start if start < len(self.rows) else 0

    def headings(self, i: int, start: int) -> list[str]:
        """The names in a row. The one above fills its gaps, and completes some."""
        names = list(map(shown, self.names[i]))
        if i == 0 and self.has_details(start):
            return ["Period", *names[1:]]
        if self.apart[i] or not self.heads(i - 1):
            return names
        upper: list[Cell] = [*self.names[i - 1], *[""] * len(names)]
        repeated, group = {name for name, count in Counter(names).items() if count > 1}, ""
        for j, name in enumerate(names):
            group = shown(upper[j]) or group
            if not name or is_gap(name):
                names[j] = shown(upper[j])
            elif (name in repeated or is_time(group)) and group != name:
                names[j] = f"{group} {name}".strip()
        return names
