"""`proofaudit.prove` and the pytest plugin."""

import pickle
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest
import sympy

import proofaudit
from proofaudit import InputError, Verdict, prove
from proofaudit.verify.kernel.certificate import recheck

x = sympy.Symbol("x")


def test_a_result_is_true_false_or_neither():
    proved, refuted = prove("sin(x) <= x", for_=["x in [0, oo)"]), prove("x < 1", "x in [0, 1]")
    assert (proved.verdict, bool(proved)) == ("proved", True)
    assert (refuted.verdict, bool(refuted), refuted.witness) == ("refuted", False, {"x": "1"})
    with pytest.raises(TypeError, match="undecided"):
        bool(replace(proved, verdict=Verdict.UNDECIDED))


def test_a_result_pickles_and_has_a_certificate():
    result = prove("x*y <= c", ["x in [0, 1]", "y in [0, 1]"], assume="x <= 1/2", let="c = 0.6")
    assert pickle.loads(pickle.dumps(result)) == result
    assert recheck(result.certificate()).verdict == "proved"


def test_a_result_renders_as_well_formed_html_with_mathml():
    result = replace(prove("sqrt(x) < 1", "x in [0, 1]"), warnings=("<script>",))
    tags = {
        element.tag.rpartition("}")[2] for element in ElementTree.XML(result._repr_html_()).iter()
    }
    assert "msqrt" in tags
    assert "script" not in tags


@pytest.mark.parametrize(
    ("relation", "verdict"),
    [
        (sympy.sin(x) <= x + 1, "proved"),
        (sympy.Eq(x**2, x), "refuted"),
        (sympy.Ne(x, 3), "proved"),
        ((x >= 0) & (x < sympy.Rational(1, 2)), "refuted"),
        (sympy.Le(sympy.log(x), 5, evaluate=False), "undefined"),
    ],
)
def test_sympy_relations(relation, verdict):
    assert prove(relation, for_="x in [0, 1]").verdict == verdict


def test_sympy_hypotheses():
    assert prove(x > 1, "x in [0, 3]", assume=x > 2).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "options", "cause"),
    [
        (sympy.log(1 + sympy.exp(-100)) <= 0, {}, "already evaluated"),
        (1 < 2, {}, "already evaluated"),
        (x + 1, {}, "comparison"),
        (x < 1, {}, "unknown name 'x'"),
        (sympy.Symbol("e") > 2, {}, "'e'"),
        ("1 < 2", {"timeout": 0}, "timeout"),
        ("1 < 2", {"for_": [3]}, "expected text"),
    ],
)
def test_bad_input(claim, options, cause):
    with pytest.raises(InputError, match=cause):
        prove(claim, **options)


def test_the_public_names():
    assert all(getattr(proofaudit, name) and name in dir(proofaudit) for name in proofaudit.__all__)
    assert not hasattr(proofaudit, "decide")


def run_pytest(folder, code=""):
    script = f"import sys, pytest; pytest.main(['-rA', '-p', 'no:hypothesispytest']); {code}"
    command = [sys.executable, "-c", script]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def test_the_plugin_makes_one_test_of_each_claim(write, tmp_path):
    claims = {"good": '"1 < 2"', "bad": '"2 < 1"', "known": '"2 < 1"\nexpect = "refuted"'}
    write(
        "a.audit.toml", "".join(f'[[claim]]\nid = "{k}"\nclaim = {v}\n' for k, v in claims.items())
    )
    write("b.audit.tex", "% audit\n$$1 < 2$$\n% audit\n$$O(n) < 2$$")
    write("other.toml", "not = 'ours'")
    lines = [line.split() for line in run_pytest(tmp_path).splitlines()]
    assert {line[1]: line[0] for line in lines if line[:1] in (["PASSED"], ["FAILED"])} == {
        "a.audit.toml::good": "PASSED",
        "a.audit.toml::bad": "FAILED",
        "a.audit.toml::known": "PASSED",
        "b.audit.tex::b.audit.tex:2": "PASSED",
        "b.audit.tex::b.audit.tex:4": "FAILED",
    }


def test_the_plugin_imports_nothing_in_a_project_with_no_audit_files(write, tmp_path):
    write("test_mine.py", "def test_mine(): assert 1 < 2")
    code = "print(*sorted(m for m in sys.modules if m.startswith(('proofaudit', 'flint', 'lark'))))"
    assert run_pytest(tmp_path, code).splitlines()[-1] == "proofaudit proofaudit.pytest_plugin"
