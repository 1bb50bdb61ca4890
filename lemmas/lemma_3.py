"""Lemma 3: the clean error of w_k in the band. Proved in Appendix B.

Each link of the chain is checked with the losses as variables: `clean`, `noisy` and `sample` are
true clean, true noisy and empirical losses, of w_k, of v_k, or (`_star`) of w*.
"""

from proofaudit.lemmas.constants import (
    DEFINITIONS,
    EVERY_DIMENSION,
    EVERY_NOISE,
    EVERY_ROUND,
    K_CLEAN,
)
from proofaudit.verify.documents import Constant, Statement, Typo, use

K_LENGTH = Constant("K_length", "1.13844", "Appendix B")
K_BOTH = Constant("K_both", "2.13844", "Appendix B")

lemma = Statement(
    "lemma-3",
    "The clean error of a round in the band",
    where="Appendix B",
    says=r"With probability $1-\frac{\delta}{2(k+k^2)}$, $\mathrm{err}_{D_k}(w_k) \le 0.757941\,"
    r"\tau_k/b_{k-1} + 3.303\sqrt{1-\beta}\,b_{k-1}/\tau_k + 3.28\times10^{-8}$.",
    let=[*DEFINITIONS, K_LENGTH, K_BOTH, Constant("K_partial", "2.14e-8", "Appendix B")],
    for_=[EVERY_DIMENSION, EVERY_ROUND, EVERY_NOISE],
    note="Under the induction hypothesis, that w* is within angle α_k of w_(k-1). G stands for "
    "Lemma 2's bound.",
)


def losses(*names: str) -> list[str]:
    return [f"{name} in [0, oo)" for name in names]


radius = lemma.claim(
    "radius",
    "alpha <= alpha_1 < alpha_max",
    formula=r"\alpha_k < 0.038709\pi",
    typo=Typo(r"\alpha_k < 0.038709\pi", r"\alpha_k \le 0.038709\pi", "Equal in round 1."),
)
length = lemma.claim(
    "length",
    "n >= 1 - alpha_max",
    for_="n in (1 - alpha, 1 + alpha)",
    formula=r"\|v_k\|_2 \ge 1 - 0.0121608",
    uses=[radius, "algorithm-1.length"],
)
reciprocal = lemma.claim(
    "length-factor",
    "1/(1 - alpha_max) <= K_length",
    formula=r"\|v_k\|_2 \ge 1 - 0.0121608 \implies \ell(w_k, W) \le 1.13844\,\ell(v_k, W)",
    uses=length,
    expect="refuted",
    note="With 0.121608 for the misprint, the factor is 1/(1 - 0.121608) = 1.1384439. It is "
    "rounded down in the seventh digit.",
)
lemma.repair(
    "length-factor-rounded-up",
    reciprocal,
    changes={K_LENGTH: "1.138444"},
    note="This mends the rounding. The rescaling itself is the next step.",
)
rescaling = lemma.claim(
    "rescaling",
    "hinge(z) <= K_length*hinge(n*z)",
    for_=["n in (1 - alpha, 1 + alpha)", "z in (-oo, oo)"],
    formula=r"\ell(w_k, W) \le 1.13844\,\ell(v_k, W)",
    hints="witness alpha = 0.12; n = 1.1; z = 10/11",
    uses=reciprocal,
    expect="refuted",
    note="It holds when v_k has length n ≤ 1. A longer v_k has no loss at margins z where w_k "
    "has some, so no constant makes it true.",
)

error = lemma.claim(
    "error-below-loss",
    "1 <= hinge(z)",
    for_="z in (-oo, 0]",
    formula=r"\mathrm{err}_{D_k}(w_k) \le \mathbb{E}_{D_k}\ell(w_k,x,y)",
    note="A mistake has a margin z ≤ 0, and the loss is never negative.",
)
to_noisy = lemma.claim(
    "clean-to-noisy",
    "clean <= noisy + G",
    for_=losses("clean", "noisy", "G"),
    assume="-G <= clean - noisy <= G",
    formula=r"\le \mathbb{E}_{\tilde D_k}\ell(w_k,x,y) + 1.092\sqrt2\sqrt{1-\beta}\,b_{k-1}/\tau_k",
    uses=[error, "lemma-2.every-dimension", "algorithm-1.ball-angle"],
    note="w_k may lie just outside B, at an angle up to asin α. Our proof of Lemma 2 covers it.",
)
to_sample = lemma.claim(
    "noisy-to-sample",
    "noisy + G <= sample + G + epsilon_gen",
    for_=losses("noisy", "sample", "G"),
    assume="-epsilon_gen <= noisy - sample <= epsilon_gen",
    formula=r"\le \ell(w_k,W) + G + 10^{-8}",
    uses=[to_noisy, "lemma-6.equation-3"],
)
to_v = lemma.claim(
    "unnormalize",
    "sample + G + epsilon_gen <= K_length*sample_v + G + epsilon_gen",
    for_=losses("sample", "sample_v", "G"),
    assume="sample <= K_length*sample_v",
    formula=r"\le 1.13844\,\ell(v_k,W) + G + 10^{-8}",
    uses=[to_sample, rescaling],
    note="Right given its hypothesis, which is the false rescaling.",
)
to_target = lemma.claim(
    "minimizer",
    "K_length*sample_v + G + epsilon_gen <= K_length*sample_star + G + K_partial",
    for_=losses("sample_v", "sample_star", "G"),
    assume="sample_v <= sample_star + epsilon_opt",
    formula=r"\le 1.13844\,\ell(w^*,W) + G + 2.14\times10^{-8}",
    uses=[to_v, "algorithm-1.ball-holds-target"],
)
from_sample = lemma.claim(
    "sample-to-noisy",
    "K_length*sample_star + G + K_partial <= K_length*noisy_star + G + K_sample",
    for_=losses("sample_star", "noisy_star", "G"),
    assume="-epsilon_gen <= noisy_star - sample_star <= epsilon_gen",
    formula=r"\le 1.13844\,\mathbb{E}_{\tilde D_k}\ell(w^*,x,y) + G + 3.28\times10^{-8}",
    uses=[to_target, "lemma-6.equation-3"],
)
from_noisy = lemma.claim(
    "noisy-to-clean",
    "K_length*noisy_star + G + K_sample <= K_length*clean_star + K_both*G + K_sample",
    for_=losses("noisy_star", "clean_star", "G"),
    assume="-G <= clean_star - noisy_star <= G",
    formula=r"\le 1.13844\,\mathbb{E}_{D_k}\ell(w^*,x,y) + 2.13844\,G + 3.28\times10^{-6}",
    uses=[from_sample, use("lemma-2.statement", theta="alpha")],
    typo=Typo(r"3.28\times10^{-6}", r"3.28\times10^{-8}", "As on the lines before and after."),
)
lemma.repair(
    "noisy-to-clean-rounded-up",
    from_noisy,
    changes={K_BOTH: "2.138444"},
    note="Needed once 1.13844 is rounded up.",
)
clean_factor = lemma.claim(
    "clean-coefficient",
    "K_length*K_hinge <= K_clean",
    formula=r"\le 0.757941\frac{\tau_k}{b_{k-1}} + \ldots",
    uses=[from_noisy, "lemma-1.statement"],
)
lemma.repair(
    "clean-coefficient-rounded-up",
    clean_factor,
    changes={K_CLEAN: "0.757942"},
    note="Needed once 1.13844 and 0.665769 are rounded up. The lemma holds with the printed "
    "constant too: see its statement.",
)
lemma.claim(
    "noise-coefficient",
    "K_both*K_moment*sqrt(2) <= K_noise",
    formula=r"\ldots + 3.303\sqrt{1-\beta}\frac{b_{k-1}}{\tau_k} + 3.28\times10^{-8}",
    uses=from_noisy,
)

# The repair: run the same chain on v_k itself, which makes the same mistakes as w_k.
unnormalized = lemma.argued(
    "skip-normalizing",
    "v_k and w_k make the same mistakes, so the clean loss of v_k bounds the error of w_k. "
    "Lemma 2's proof bounds a mean of |v·x|, so for v_k, of length n ≤ 1 + α, it gives nG. "
    "Lemma 6 holds over the Euclidean ball, which holds v_k and w*.",
    uses=[
        error,
        "algorithm-1.length",
        "algorithm-1.ball-angle-arcsine",
        "algorithm-1.ball-holds-target",
        "lemma-2.every-dimension",
        "lemma-6.statement",
    ],
    printed=False,
)
chain = lemma.claim(
    "repaired-chain",
    "clean_v <= clean_star + (2 + alpha)*G + kappa",
    for_=losses("clean_v", "noisy_v", "noisy_star", "clean_star", "G"),
    assume=[
        "clean_v <= noisy_v + (1 + alpha)*G",
        "noisy_v <= noisy_star + kappa",
        "noisy_star <= clean_star + G",
    ],
    uses=unnormalized,
    replaces=[rescaling, to_v],
    note="The factor 1.13844 becomes 1, 2.13844 becomes 2 + α, and 3.28e-8 becomes 3e-8. All "
    "are smaller, so the lemma's constants stand.",
)
lemma.claim(
    "statement",
    "lemma_1_factor(c, t, alpha, d)*t + (2 + alpha)*K_moment*sqrt(2)*sqrt(1 - beta)/t + kappa"
    " <= K_clean*t + K_noise*sqrt(1 - beta)/t + K_sample",
    formula=r"\mathrm{err}_{D_k}(w_k) \le 0.757941\frac{\tau_k}{b_{k-1}}"
    r" + 3.303\sqrt{1-\beta}\frac{b_{k-1}}{\tau_k} + 3.28\times10^{-8}",
    where="Section 3",
    uses=[chain, "lemma-1.formula", use("lemma-2.statement", theta="alpha")],
    states=True,
    note="The left side is what the repaired chain gives.",
)
