"""Time of `proofaudit check` against the number of claims, with a cold and a warm cache.

It fails if a claim costs over 1.5 times as much in the largest file as in the smallest.
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (250, 1_000, 4_000)


def claim(index: int) -> tuple[str, str, str]:
    """Each claim is different, and has a constant of its own: definition, text and LaTeX."""
    name = f"c_{index}"
    return (
        f"{name} = 1.{index:05d}1",
        f"exp(x)*sqrt(1 + x) <= 3.9*{name}",
        rf"e^x \sqrt{{1 + x}} \le 3.9 c_{{{index}}}",
    )


def text_of(suffix: str, count: int) -> str:
    claims, domain = [claim(index) for index in range(count)], "x in [0, 1]"
    if suffix == ".jsonl":
        records = ({"claim": text, "let": let, "for": domain} for let, text, _ in claims)
        return "\n".join(map(json.dumps, records))
    if suffix == ".tex":
        return "".join(
            f"% audit: let {let}; for {domain}\n\\[ {tex} \\]\n" for let, _, tex in claims
        )
    tables = (f'[[claim]]\nclaim = "{text}"\nfor = "{domain}"' for _, text, _ in claims)
    return "\n".join(["[let]", *(let for let, _, _ in claims), *tables])


def cpu_seconds(path: Path, cache: Path) -> float:
    """Of the command and its workers."""
    command = [sys.executable, "-m", "proofaudit", "check", str(path), "--cache-dir", str(cache)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    print("format   claims   cold s   warm s   cold ms/claim   warm ms/claim")
    growth = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for suffix in (".toml", ".jsonl", ".tex"):
            costs = []
            for count in SIZES:
                path = Path(folder) / f"{count}{suffix}"
                path.write_text(text_of(suffix, count))
                cold, warm = (cpu_seconds(path, Path(f"{path}.cache")) for _ in range(2))
                costs.append((cold / count, warm / count))
                each = f"{1000 * cold / count:15.2f} {1000 * warm / count:15.2f}"
                print(f"{suffix:7} {count:7} {cold:8.2f} {warm:8.2f} {each}", flush=True)
            growth = max(
                growth, *(last / first for first, last in zip(costs[0], costs[-1], strict=True))
            )
    print(f"cost of a claim, largest file over smallest: at most {growth:.2f}")
    sys.exit(growth > 1.5)


if __name__ == "__main__":
    main()
