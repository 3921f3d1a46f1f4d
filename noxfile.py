"""The project's tasks. `nox --list` describes them."""

import os
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

import nox

nox.needs_version = ">=2025.2"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.reuse_venv = "yes"
nox.options.error_on_missing_interpreters = True
nox.options.sessions = ["lint", "tests", "docs"]
# Every page starts a Python of its own, and each would compile the libraries afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

ROOT = Path(__file__).parent.resolve()
PROJECT = nox.project.load_toml("pyproject.toml")
SITE = "docs/_build/html"
# The build comes before the page, whose benchmark opens the built site.
BENCHMARKS = ["accuracy", "streaks", "library", "command", "options", "build", "page", "forecasts"]
# Sphinx works in parallel by forking, which is safe on Linux but can crash on macOS. It hands out
# runs of neighbouring pages, so with fewer than four jobs one would get most of the lessons.
JOBS = ["-j", str(max(4, os.cpu_count() or 1) if sys.platform == "linux" else 1)]
# Without -E, pages would keep their old numbers after the code or the data changes.
BUILD = ["sphinx-build", "-E", "-W", "-n", "-T", *JOBS, "-d", "docs/_build/doctrees", "docs"]
# The first two need no browser, but they do need Sphinx, which `tests` does not install.
SITE_TESTS = ["tests/test_course.py", "tests/test_question_bank.py", "tests/site"]
NOT_SITE = [f"--ignore={path}" for path in SITE_TESTS]


def install(session: nox.Session, group: str, *more: str) -> None:
    session.install("-e", ".", *nox.project.dependency_groups(PROJECT, group), *more)


def pytest(session: nox.Session, marks: str, *paths: str, site: str = "") -> None:
    """Run the tests with these marks on every core. Arguments after -- replace the paths."""
    parallel = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadfile"]
    environment = {"LSQ_SITE": site, "OPENBLAS_NUM_THREADS": "1"}
    session.run("pytest", "-m", marks, *(session.posargs or [*parallel, *paths]), env=environment)


@nox.session
def docs(session: nox.Session) -> None:
    """Build the site into docs/_build/html, computing every number afresh."""
    install(session, "docs")
    session.run(*BUILD, *(session.posargs or [SITE]))


@nox.session
def serve(session: nox.Session) -> None:
    """Serve the site on this machine, and rebuild a page when it is saved."""
    install(session, "docs", "sphinx-autobuild")
    session.run(
        *("sphinx-autobuild", "docs", "docs/_build/serve/html", "-T", *JOBS),
        *("-D", "sphinx_gallery_conf.run_stale_examples=0", "--watch", "gallery"),
        *("--ignore", "docs/gallery", "--ignore", "docs/_build", *session.posargs),
    )


@nox.session
def tests(session: nox.Session) -> None:
    """Test the package, the gallery and the lessons' algebra."""
    install(session, "tests")
    pytest(session, "not exhaustive", *NOT_SITE)


@nox.session(requires=["docs"])
def browser(session: nox.Session) -> None:
    """Build the site, then test it in the Chromium, Firefox and WebKit on PATH."""
    install(session, "browser")
    pytest(session, "not exhaustive", *SITE_TESTS, site=SITE)


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, types and the publishing settings."""
    install(session, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    for schema, path in [
        ("readthedocs", ".readthedocs.yaml"),
        ("github-workflows", ".github/workflows/site.yml"),
    ]:
        session.run("check-jsonschema", "--builtin-schema", schema, path)
    if shutil.which("actionlint"):
        session.run("actionlint", external=True)
    else:
        session.warn("actionlint is not on PATH, so the workflow had only its schema checked.")


@nox.session
def bench(session: nox.Session) -> None:
    """Print the measured tables. Name some after --, as their files in tests/benchmarks."""
    names = session.posargs or BENCHMARKS
    if "forecasts" in names:
        session.notify("forecasts", [])
    if others := [name for name in names if name != "forecasts"]:
        install(session, "bench", *nox.project.dependency_groups(PROJECT, "browser"))
        for name in others:
            timed = [*BUILD, SITE, "--quiet"] if name == "build" else []
            session.run("python", f"tests/benchmarks/{name}.py", *timed, env={"LSQ_SITE": SITE})


@nox.session
def forecasts(session: nox.Session) -> None:
    """The part of `bench` whose peers need an older pandas, and so their own environment."""
    install(session, "forecasters")
    # It counts CPU time, to which idle threads would add.
    session.run("python", "tests/benchmarks/forecasts.py", env={"OPENBLAS_NUM_THREADS": "1"})


@nox.session(reuse_venv=False)
@nox.parametrize("source", ["wheel", "git"], ids=["wheel", "git"])
def package(session: nox.Session, source: str) -> None:
    """Install from a wheel or from the last commit, and use lsq away from the checkout."""
    with tempfile.TemporaryDirectory() as folder, session.chdir(folder):
        session.install("hatchling", "openpyxl")
        session.install(
            str(_built(session, "wheel")) if source == "wheel" else f"git+{ROOT.as_uri()}"
        )
        session.run("python", ROOT / "tests" / "installed.py", env={"MPLBACKEND": "Agg"})


def _built(session: nox.Session, target: str) -> Path:
    """Build the wheel or the sdist into the current folder."""
    folder = Path.cwd()
    with session.chdir(ROOT):
        session.run("hatchling", "build", "--target", target, "--directory", folder, silent=True)
    return next(folder.glob("lsq-*"))


@nox.session(python="3.11")
def oldest(session: nox.Session) -> None:
    """Part of `release`: the tests, on the lowest versions that pyproject.toml allows."""
    pins = [need.replace(">=", "==") for need in PROJECT["project"]["dependencies"]]
    install(session, "tests", *pins)
    pytest(session, "not exhaustive", *NOT_SITE)


@nox.session(python="3.13", reuse_venv=False)
def sdist(session: nox.Session) -> None:
    """Part of `release`: on a second Python, test the source archive and build its site."""
    with tempfile.TemporaryDirectory() as folder, session.chdir(folder):
        session.install("hatchling")
        with tarfile.open(archive := _built(session, "sdist")) as files:
            files.extractall(filter="data")
        with session.chdir(archive.name.removesuffix(".tar.gz")):
            install(session, "tests", *nox.project.dependency_groups(PROJECT, "docs"))
            pytest(session, "", "--ignore=tests/site")
            session.run(*BUILD, SITE, "--quiet")


@nox.session(requires=["docs", "oldest", "sdist", "package(git)"])
def release(session: nox.Session) -> None:
    """Run the slow checks: old libraries, a second Python, the sdist, and every page."""
    install(session, "browser")
    pytest(session, "exhaustive", *SITE_TESTS, site=SITE)
