"""Time a full build of the site against the import of pandas and pyplot."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
BASELINE = [sys.executable, "-c", "import pandas, matplotlib.pyplot"]
BUILD = sys.argv[1:]  # the command, as noxfile.py gives it


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, cwd=ROOT, check=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    seconds(BUILD)  # fills the caches: the downloads for the page's Python, and Matplotlib's fonts
    baseline = statistics.median(seconds(BASELINE) for _ in range(7))
    build = seconds(BUILD)
    print("| Cores | Import pandas and pyplot | Full build | Ratio |\n|--:|--:|--:|--:|")
    print(f"| {os.cpu_count()} | {baseline:.2f} s | {build:.0f} s | {build / baseline:.0f} |")
