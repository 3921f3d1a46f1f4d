"""What the tests of the figures to play with share."""

import pytest


@pytest.fixture
def open_figure(visit, site):
    def open_figure(name, width=1280, **options):
        mark = f'id="explorable-{name}"'
        (lesson,) = (p for p in site.glob("lessons/*.html") if mark in p.read_text("utf-8"))
        page = visit(lesson.as_uri(), width, reduced_motion="reduce", **options)
        return page.locator(f"#explorable-{name}.explorable")

    return open_figure


def shown(figure, **sliders):
    """Move these sliders, then read every output."""
    for name, value in sliders.items():
        figure.locator(f"input[name={name}]").fill(f"{value:g}")
    return dict(
        figure.locator("output").evaluate_all(
            "outputs => outputs.map((o) => [o.name, o.value.replaceAll('−', '-')])"
        )
    )


def centre(ring):
    ring.evaluate("ring => ring.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = ring.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
