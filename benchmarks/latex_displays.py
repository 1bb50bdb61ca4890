"""The share of the audited paper's purely numeric displays that are read unchanged.

Usage: python benchmarks/latex_displays.py PAPER, where PAPER is the text of arXiv:1503.03594v1
with each display, or row of a display, between double dollar signs.
"""

import re
import sys
import tempfile
from pathlib import Path

from proofaudit.verify.readers import load

# Probabilities, expectations, losses, densities, vectors and asymptotic notation.
NOT_NUMERIC = re.compile(r"\\Pr|\\mathbb|\\mathcal|\\ell|\{err\}|\bO\\left|[Lf]\(|w\\cdot|\\theta")
VARIABLES = (
    "a b c d alpha beta eta lambda tau alpha_k alpha_{k+1} b_{k-1} tau_k cA dA cB dB cC dC cD dD cT"
)
FUNCTIONS = {"V_": "V(n)", r"\eta(\alpha": "eta(s, t)", r"\eta_{1}(": "eta_1(s)", "g^": "g(t)"}


def marked(display: str) -> str:
    """The display as typed. A row of a longer chain is given the side that it lacks."""
    lets = [function for sign, function in FUNCTIONS.items() if sign in display]
    defined = {function.partition("(")[0] for function in lets}
    comments = [f"let {function} = 1" for function in lets]
    comments += [f"for {name} in [1, 2]" for name in VARIABLES.split() if name not in defined]
    if re.match(r"=|\\leq", display):
        display = f"0 {display}"
    elif not re.search(r"[=<>]|\\[lg]eq", display):
        display = f"{display} = 0"
    return "".join(f"% audit: {comment}\n" for comment in comments) + f"$${display}$$\n"


def main(paper: Path) -> None:
    displays = [text.strip() for text in re.findall(r"\$\$(.+?)\$\$", paper.read_text(), re.DOTALL)]
    numeric = [display for display in displays if not NOT_NUMERIC.search(display)]
    read = 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "display.tex"
        for display in numeric:
            path.write_text(marked(display))
            loaded = load(path)
            read += not loaded.errors
            readings = [step.text for step in loaded.document.steps.values()]
            refusals = [f"REFUSED: {error.problem}" for error in loaded.errors]
            print(display, *readings, *refusals, sep="\n    ")
    print(f"{len(displays)} displays, {len(numeric)} purely numeric, {read} read unchanged")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
