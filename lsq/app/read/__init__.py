"""A saved file becomes points, and a list of the rows left out. Data goes one way:

    file -> ``rows`` -> ``table`` -> ``columns`` -> ``points``

``reading`` runs these four stages for a ``request``, and each asks ``spelling`` what a cell says.
When sure, the reader acts and lists what it did. In doubt, it asks. Otherwise it takes the table as
it is written.
"""

from lsq.app.read.points.result import Columns
from lsq.app.read.points.sifting import LeftOut
from lsq.app.read.reading import located, read_columns, read_request
from lsq.app.read.request import Request

__all__ = ["Columns", "LeftOut", "Request", "located", "read_columns", "read_request"]
