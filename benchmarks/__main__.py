"""Run the named benchmarks, or all, and print each metric beside its target as a Markdown table."""

import sys
from importlib import import_module

from benchmarks.measurement import Metric

BENCHMARK_NAMES = (
    "tokens",
    "compiler",
    "parsing",
    "answers",
    "javascript",
    "providers",
    "converters",
    "contracts",
    "server",
    "server_isolation",
    "page",
    "results",
    "mcp_server",
)


def format_row(metric: Metric) -> str:
    target = ""
    if metric.maximum is not None:
        target = f"≤ {metric.maximum:,g}" + ("" if metric.value <= metric.maximum else ", **missed**")
    elif metric.minimum is not None:
        target = f"≥ {metric.minimum:,g}" + ("" if metric.value >= metric.minimum else ", **missed**")
    value = f"{metric.value:,.0f}" if metric.value >= 100 else f"{metric.value:.3g}"
    return f"| {metric.name} | {value} {metric.unit} | {target} |"


if unknown_names := set(sys.argv[1:]) - set(BENCHMARK_NAMES):
    sys.exit(f"Unknown benchmark: {', '.join(sorted(unknown_names))}. Choose from: {', '.join(BENCHMARK_NAMES)}.")
for name in sys.argv[1:] or BENCHMARK_NAMES:
    print(f"\n### {name}\n\n| Metric | Measured | Target |\n|---|---|---|")
    for metric in import_module(f"benchmarks.{name}").collect_metrics():
        print(format_row(metric), flush=True)
