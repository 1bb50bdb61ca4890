"""Time of `proofaudit check` against the number of claims, with a cold and a warm cache.

It fails if 1,000 claims take over 2.5 times as long as 500.
"""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (500, 1_000)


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


def timed(folder: Path, suffix: str, count: int) -> list[float]:
    """With a cold cache, and then a warm one."""
    path = folder / f"{count}{suffix}"
    path.write_text(text_of(suffix, count))
    return [cpu_seconds(path, Path(f"{path}.cache")) for _ in range(2)]


def main() -> None:
    print("format  cache   CPU s for 500   for 1,000   ratio")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for suffix in (".toml", ".jsonl", ".tex"):
            times = [timed(Path(folder), suffix, count) for count in SIZES]
            for cache, few, many in zip(("cold", "warm"), *times, strict=True):
                ratios.append(many / few)
                print(
                    f"{suffix:7} {cache:5} {few:15.1f} {many:11.1f} {many / few:7.2f}", flush=True
                )
    sys.exit(max(ratios) > 2.5)


if __name__ == "__main__":
    main()
