"""Time the ready-made maps and the best tolerance, each as a whole process.

    python benchmarks/explore.py

Times are CPU time. The exit status is 1 if a target is missed.
"""

import json
import resource
import subprocess
import sys
from typing import Any

from proofaudit.lemmas.maps import MAPS

SECONDS_FOR_THEOREM_1 = 10
BOUNDARY = 0.02


def timed(*arguments: str) -> tuple[dict[str, Any], float]:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    command = [sys.executable, "-c", "from proofaudit.cli import main; main()", *arguments]
    run = subprocess.run([*command, "--json", "--timeout", "600"], capture_output=True, check=False)
    return json.loads(run.stdout), spent() - before


def main() -> int:
    missed = []
    print(f"{'map':<22}{'cells':>7}{'boundary':>10}{'seconds':>9}")
    for name in MAPS:
        chart, seconds = timed("explore", name)
        boundary = chart["shares"]["boundary"]
        print(f"{name:<22}{len(chart['cells']):>7}{boundary:>10.2%}{seconds:>9.1f}", flush=True)
        if boundary >= BOUNDARY or (name == "theorem-1" and seconds >= SECONDS_FOR_THEOREM_1):
            missed.append(name)
    best, seconds = timed("optimize", "--min-d", "21")
    print(f"best tolerance: {best['one_minus_beta']}, none from {best['limit']}, {seconds:.1f} s")
    print(f"missed: {', '.join(missed)}" if missed else "every target is met")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
