"""Each labelled equation of the lessons holds, step by step, in the world that it is about."""

import pytest
from algebra import by_label, catches, check, derivations
from worlds import finding, inference, moore

PARTS = finding, inference, moore
WORLDS = {label: world for part in PARTS for label, world in by_label(part.LABELS).items()}
STEPS = derivations()


def test_every_label_has_a_test():
    assert set(STEPS) == set(WORLDS), "List each label under its world, in tests/worlds/."


@pytest.mark.parametrize("label", WORLDS)
def test_equation_and_its_steps(label):
    check(STEPS[label], WORLDS[label])


@pytest.mark.parametrize(("label", "right", "wrong"), [s for part in PARTS for s in part.SLIPS])
def test_a_slip_in_the_tex_is_caught(label, right, wrong):
    assert catches(STEPS[label], WORLDS[label], right, wrong)
