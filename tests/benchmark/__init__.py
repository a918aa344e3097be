"""Speed, as ratios measured in one run: `python -m tests.benchmark [PART...]`."""
