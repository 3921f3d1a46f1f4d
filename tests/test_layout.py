"""The mathematics stands apart from the application, and its imports point one way."""

import ast
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import lsq

ROOT = Path(lsq.__file__).parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "lsq").rglob("*.py")
}


def imports(name):
    """The modules of lsq that this one imports, wherever in its file."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[name].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{name} has a relative import"
            members = {f"{node.module}.{alias.name}" for alias in node.names}
            found |= {each if each in MODULES else node.module for each in members}
    return found & MODULES.keys()


def test_only_the_two_front_doors_import_the_application():
    outside = [name for name in MODULES if not name.startswith("lsq.app")]
    users = {name for name in outside if any(m.startswith("lsq.app") for m in imports(name))}
    assert users == {"lsq", "lsq.__main__"}  # for read_columns, and for `python -m lsq`


def test_no_modules_import_each_other():
    graph = {name: imports(name) - {"lsq"} for name in MODULES}
    assert set(TopologicalSorter(graph).static_order()) == MODULES.keys()


def test_the_reader_is_loaded_on_first_use():
    script = (
        "import sys, lsq; lsq.fit_growth([1, 2, 3], [1, 2, 5]).forecast(4);"
        "print('lsq.app' in sys.modules); lsq.read_columns; print('lsq.app' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "False",
        "True",
    ]


def test_no_two_modules_or_classes_share_a_name():
    trees = [ast.parse(path.read_text(encoding="utf-8")) for path in MODULES.values()]
    classes = [node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    files = [path.name for path in MODULES.values() if path.name != "__init__.py"]
    assert [name for name, count in Counter(classes + files).items() if count > 1] == []


def test_the_readers_stages_look_only_backwards():
    order = ["spelling", "rows", "table", "columns", "points"]
    stages = {m: order.index(s) for m in MODULES for s in order if f"lsq.app.read.{s}" in m}
    assert [(a, b) for a in stages for b in imports(a) if stages.get(b, 0) > stages[a]] == []
