"""Compare the two languages on many cases: `python -m tests.conformance [CASE_COUNT [FIRST_SEED]]`."""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.conformance.case_generator import generate_cases
from tests.conformance.harness import Harness

SEEDS_PER_BATCH = 100


def compare_languages(min_case_count=100_000, seed=0):
    counts_by_operation, difference_count = Counter(), 0
    with tempfile.TemporaryDirectory() as output_directory:
        harness = Harness(Path(output_directory))
        while counts_by_operation.total() < min_case_count:
            seeds = range(seed, seed := seed + SEEDS_PER_BATCH)
            cases = [case for case_seed in seeds for case in generate_cases(harness.surfaces, case_seed)]
            counts_by_operation.update(case.operation for case in cases)
            for difference in harness.find_differences(cases):
                difference_count += 1
                print(difference, flush=True)
            print(f"Compared {counts_by_operation.total():,} cases.", file=sys.stderr)
    print(f"{difference_count} differences in {counts_by_operation.total():,} cases: {dict(counts_by_operation)}")
    return difference_count


sys.exit(1 if compare_languages(*map(int, sys.argv[1:])) else 0)
