"""Section 2: bounded noise (Equation 1), and excess error against angle (Equation 2)."""

from proofaudit.verify.documents import Statement, Typo

model = Statement(
    "noise-model",
    "Equation 1 bounds the flip probability",
    where="Section 2",
    says=r"$|\Pr(y=1|x) - \Pr(y=-1|x)| \ge \beta$ says that the label of $x$ is flipped with a "
    r"probability $p \le (1-\beta)/2$, and $w^*$ is then the Bayes classifier.",
)
model.claim(
    "flips-meet-equation-1",
    "abs((1 - p) - p) >= beta",
    for_=["beta in [0, 1]", "p in [0, (1 - beta)/2]"],
    formula=r"|\Pr(y=1|x) - \Pr(y=-1|x)| \ge \beta",
    where="Equation 1",
    states=True,
)
model.claim(
    "equation-1-bounds-flips",
    "p <= (1 - beta)/2",
    for_=["beta in [0, 1]", "p in [0, 1/2]"],
    assume="abs((1 - p) - p) >= beta",
    states=True,
    note="The converse. Here p is at most 1/2 because w* is the Bayes classifier.",
)
model.claim(
    "bayes-classifier",
    "p < 1 - p",
    for_=["beta in (0, 1]", "p in [0, (1 - beta)/2]"],
    states=True,
    note="At each point, agreeing with w* errs less often than disagreeing with it.",
)
model.typo(r"\{0, 1\}", r"\{-1, 1\}", "The label space.", where="Section 1 and Theorem 2")

excess = Statement(
    "equation-2",
    "Excess error is proportional to the angle",
    where="Section 2",
    says=r"$\beta\,\theta(w,w^*)/\pi \le \mathrm{err}(w) - \mathrm{err}(w^*) "
    r"\le \theta(w,w^*)/\pi$.",
)
disagreement = excess.argued(
    "disagreement",
    "Two halfspaces at angle θ disagree on two opposite wedges of angle θ in the plane of their "
    "normals. The polar angle in that plane is uniform, so the wedges have mass θ/π.",
    formula=r"\mathrm{err}_D(w) = \frac{\theta(w^*, w)}{\pi}",
)
region = excess.argued(
    "region",
    "Where w agrees with w* they make the same errors. Elsewhere w errs with probability 1 - p "
    "and w* with probability p. So the excess error is θ/π times the mean of 1 - 2p over the "
    "wedges, and bounds at a point carry over to it.",
    uses=disagreement,
)
WEDGES = ["theta in [0, pi]", "beta in [0, 1]", "p in [0, (1 - beta)/2]"]
excess.claim(
    "upper",
    "((1 - p) - p)*theta/pi <= theta/pi",
    for_=WEDGES,
    formula=r"\mathrm{err}_{\tilde D}(w) - \mathrm{err}_{\tilde D}(w^*) \le \frac{\theta}{\pi}",
    uses=region,
    states=True,
)
excess.claim(
    "lower",
    "beta*theta/pi <= ((1 - p) - p)*theta/pi",
    for_=WEDGES,
    formula=r"\beta\frac{\theta}{\pi} \le \mathrm{err}_{\tilde D}(w)-\mathrm{err}_{\tilde D}(w^*)",
    where="Equation 2",
    uses=region,
    states=True,
    typo=Typo(
        r">\beta\frac{\theta}{\pi}",
        r"\ge\beta\frac{\theta}{\pi}",
        "Quoted with a strict sign; equality holds where every point has the most noise.",
        "Proof of Lemma 8",
    ),
)
