import pytest

pytest.register_assert_rewrite("tests.model.evening", "tests.model.slips", "tests.model.steps")
