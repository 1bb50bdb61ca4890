"""Small claims that catch an unsound prover, each through the search and then the kernel."""

import pytest

from proofaudit.verify.language.claim import Claim
from proofaudit.verify.search.prover import decide

# A claim, then its domains, hypotheses (assume) and definitions (let), parted by semicolons.
FALSE = """
exp(2^(-200)) <= 1 + 2^(-200)
cos(10^(-30)) >= 1
1/3 <= 0.333333333333333333333333333333333333333333333333333333
-2^2 > 0
2^3^2 == 64
exp(-x) >= 1e-300; x in [0, oo)
log(x) <= 200; x in [1, oo)
x*exp(-x) > 0; x in [0, oo)
sin(x) < 1; x in [0, 2]
sin(x) >= 0; x in [7, 12]
gamma(x) >= 0.8857; x in [1, 2]
gamma(x) > 0; x in (-1, 0)
x^3 >= 0; x in [-1e-50, 1]
(-1)^n > 0; n in integers [0, oo)
(x^2)^(3/2) == x^3; x in [-1, 1]
log(x^2) == 2*log(x + 1e-20); x in [1, 2]
asin(sin(x)) == x; x in [0, 2]
acos(cos(x)) == x; x in [-1, 1]
atan(tan(x)) == x; x in [2, 4]
sqrt(1 - sin(x)^2) == cos(x); x in [0, 2]
abs(x*y) == abs(x)*y; x in [-1, 1]; y in [-1, 1]
floor(x + y) == floor(x) + floor(y); x in [0, 1); y in [0, 1)
floor(n/2) == n/2; n in integers [0, 9]
(x - 3)*(x - 4) >= 0; x in [3, oo)
x*y > 0; x in [0, 1]; y in (0, 1]
x > 0; x in [-1, 1]; y in [-1, 1]; assume x*y > 0
x >= 0; x in [-1, 1]; y in [0, 1]; assume x*y >= 0
integral(1, t, 1, x) >= 0; x in [0, 2]
integral(t^2, t, 0, x) > 0; x in [0, 1]
integral(exp(-t), t, oo, 0) >= 0
integral(floor(t), t, 0, 2) == 0
integral(1/t, t, x, 2*x) == 0; x in (0, 1]
integral(exp(-10^12*(t - 1/7)^2), t, 0, 1) <= 1e-6
integral(integral(x, y, 0, x), x, 0, 1) == 1/2
sum(1, k, 1, n) == n; n in integers [-2, 5]
sum(2^(-k), k, 1, oo) < 0.999
integral(c, x, 0, 1) == 1/2; x in [0, 1]; let c = x
f(t) == 1/3; t in [0, 1]; let f(u) = integral(u*t, t, 0, 1)
diff(diff(g, x), x) == 0; x in [0, 1]; let g = x^2
diff(g, x, 1) == 0; x in [0, 1]; let g = x^2
diff(integral(x*t, t, 0, x), x) == x^2; x in [0, 1]
"""

UNDEFINED = """
0*log(x) == 0; x in [-1, 1]
log(x) - log(x) == 0; x in [0, 1]
exp(log(x)) == x; x in [0, 1]
(x^2 - 1)/(x - 1) == x + 1; x in [0, 2]
sqrt(x)*sqrt(y) == sqrt(x*y); x in [-2, -1]; y in [-2, -1]
x^(1/3) <= 1; x in [-1, 1]
x^x > 0; x in [0, 1]
0^n >= 0; n in integers [-1, 1]
tan(x)^2 >= 0; x in [1, 2]
asin(x) <= 2; x in [0, 1.0000000000000000000000000001]
gamma(x + 1) == x*gamma(x); x in [0, 1]
factorial(n) != 0; n in integers [-1, 3]
max(1, 1/x) >= 1; x in [0, 1]
y <= 1; x in [-1, 1]; y in [0, sqrt(x)]
x >= 0; x in [0, 1]; assume 1/x > 0
integral(0/(t - 1/2), t, 0, 1) == 0
sum(1/(k - 3)^2, k, 1, n) >= 0; n in integers [1, 9]
diff(abs(x), x) <= 1; x in [-1, 1]
diff(max(1 - x, 0), x) <= 0; x in [0, 2]
diff(sqrt(x), x) > 0; x in [0, 1]
diff(floor(x), x) == 0; x in [0.5, 1.5]
diff(x + integral(sqrt(x - 1/2), x, 0, 1), x) == 1; x in [2, 3]
"""

DIVERGENT = """
integral(1/t, t, 0, 1) >= 0
integral(t, t, -oo, oo) == 0
integral(sin(t)/t, t, 1, oo) < 5
integral(t^(-p), t, 1, oo) > 0; p in [1, 2]
integral(1/t, t, 1, oo) - integral(1/t, t, 1, oo) == 0
sum((-1)^k/k, k, 1, oo) < 0
sum(x^k, k, 0, oo) >= 1; x in [0, 1]
"""

TRUE = """
0^0 == 1
(-2)^3 == -8
x^0 == 1; x in [-1, 1]
x^n >= 0; x in [0, 1]; n in integers [0, oo)
x^y >= 0; x in [0, 1]; y in (0, 1]
sqrt(x^2) == abs(x); x in (-oo, oo)
n^2 >= n; n in integers (-oo, oo)
log(x) < 1; x in [-1, 1]; assume x > 0
sum(1/k, k, 1, 0) == 0
integral(1, t, 1, 0) == -1
integral(1/sqrt(t), t, 0, 1) == 2
integral(c, x, 0, 1) == x; x in [0, 1]; let c = x
diff(diff(g, x), x) == 2; x in [0, 1]; let g = x^2
diff(g, x, 1) == 2; x in [0, 1]; let g = x^2
diff(abs(x), x) == 1; x in (0, 1]
"""

# True, with a derivative that the kernel's sufficient condition does not show to exist.
DIFFERENTIABLE = """
diff(max(x, 0)^2, x) >= 0; x in [-1, 1]
diff(x*abs(x), x) >= 0; x in [-1, 1]
diff(abs(x) - abs(-x), x) == 0; x in [-1, 1]
diff(abs(x^2), x) <= 2; x in [-1, 1]
diff(floor(x^2), x) == 0; x in [-1/2, 1/2]
diff(sqrt(x^4), x) <= 2; x in [-1, 1]
diff(gamma(x), x) < 100; x in [-0.6, -0.4]
"""


def lines(block):
    return pytest.mark.parametrize("line", block.strip().splitlines())


def verdict(line, budget=300_000):
    text, *rest = line.split("; ")
    assume, let = (
        [part.removeprefix(word) for part in rest if part.startswith(word)]
        for word in ("assume ", "let ")
    )
    claim = Claim(text, [part for part in rest if " in " in part], assume, let)
    return decide(claim, budget=budget).verdict


@lines(FALSE)
def test_false(line):
    assert verdict(line, budget=4_000_000) == "refuted"


@lines(UNDEFINED)
def test_undefined(line):
    assert verdict(line, budget=4_000_000) == "undefined"


@lines(DIVERGENT)
def test_divergent(line):
    assert verdict(line) in ("undecided", "undefined")


@lines(TRUE)
def test_true(line):
    assert verdict(line, budget=4_000_000) == "proved"


@lines(DIFFERENTIABLE)
def test_differentiable(line):
    assert verdict(line) in ("undecided", "proved")
