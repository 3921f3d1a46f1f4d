"""Run the pages' cells in this Python, whatever kernels the machine has registered."""

import os
from pathlib import Path

from jupyter_client.manager import KernelManager
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

HERE = Path(__file__).resolve().parent


def setup(app: Sphinx) -> ExtensionMetadata:
    os.environ["JUPYTER_PATH"] = str(HERE / "jupyter")
    # Hidden cells import their helpers from this folder.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(HERE), os.getenv("PYTHONPATH")]))
    # Now and then a kernel hangs when it is asked to stop. It is ended after half of this time.
    KernelManager.shutdown_wait_time = 1.0  # type: ignore[assignment]
    return {"parallel_read_safe": True, "parallel_write_safe": True}
