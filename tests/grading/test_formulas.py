import contextlib
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.study.grading import grade
from bot.text.formulas import TooLargeError, readings, value

OHM = ("State Ohm's law as a formula", "V = IR")

CASES = {
    OHM: {
        "correct": [
            "V=RI",
            "I = V/R",
            "R = V ÷ I",
            "v = ir",
            "voltage equals current times resistance",
            "I×R",
        ],
        "incorrect": [
            "V = I/R",
            "I = VR",
            "V = I + R",
            "V = I^2 R",
            "current divided by resistance",
            "V = V",
            "P = IR",
        ],
    },
    ("Area of a circle?", "A = pi * r^2"): {
        "correct": [
            "A = r * r * pi",
            "πr²",
            "pi r squared",
            r"\pi r^{2}",
            "r = sqrt(A/pi)",
            "pi times the radius squared",
        ],
        "incorrect": ["2πr", "(pi r)^2", "pi r cubed", "πd²"],
    },
    ("Quadratic formula", r"$x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$"): {
        "correct": [
            "x = (-b ± √(b²-4ac))/(2a)",
            "(-b +/- sqrt(b^2-4ac))/2a",
            "minus b plus or minus the square root of (b squared minus 4ac), all over 2a",
        ],
        "incorrect": ["x = (b ± √(b²-4ac))/(2a)", "(-b ± sqrt(b^2+4ac))/(2a)", "(-b ± sqrt(b^2-4ac))/a"],
    },
    ("Pythagoras' theorem", "a² + b² = c²"): {
        "correct": ["c^2 = b^2 + a^2", "c = sqrt(a^2+b^2)", "a squared plus b squared equals c squared"],
        "incorrect": ["a^2 - b^2 = c^2", "a + b = c"],
    },
    ("Ideal gas equation", "PV = nRT"): {
        "correct": ["pV=nRT", "P = nRT/V", "PV/T = nR", "n = PV/(RT)"],
        "incorrect": ["PT = nRV", "P = nRTV", "V = nRT"],
    },
    ("Formula for elastic energy", r"\(E_e = \tfrac{1}{2} k x^2\)"): {
        "correct": ["EPE = kx²/2", "0.5kx^2", "½kx²", "half the spring constant times the extension squared"],
        "incorrect": ["kx^2", "1/2 k x", "E = 2kx^2"],
    },
    ("Newton's second law?", "F = ma, where m is the mass and a the acceleration"): {
        "correct": ["force is mass times acceleration", "a = F/m"],
        "incorrect": ["F = mv", "F = m/a", "mass times velocity"],
    },
    ("How is density calculated?", r"\rho = \frac{m}{V}"): {
        "correct": [
            "mass over volume",
            "density = mass / volume",
            "mass per unit volume",
            "d = m/V",
            "m = ρV",
        ],
        "incorrect": ["volume divided by mass", "mass times volume"],
    },
    ("How is cardiac output calculated?", "Cardiac output = stroke volume × heart rate"): {
        "correct": ["CO = HR x SV", "heart rate times stroke volume", "SV = CO/HR"],
        "incorrect": ["CO = SV / HR", "stroke volume plus heart rate"],
    },
    ("What is equivalent dose?", "Absorbed dose times a weighting factor"): {
        "correct": ["weighting factor × absorbed dose"],
        "incorrect": ["absorbed dose divided by a weighting factor"],
    },
    ("Bayes' theorem", r"P(A \mid B) = \frac{P(B \mid A) P(A)}{P(B)}"): {
        "correct": ["P(A|B) = P(A)P(B|A)/P(B)", "P(A|B)P(B) = P(B|A)P(A)"],
        "incorrect": ["P(A|B) = P(B|A)P(B)/P(A)"],
    },
    ("Define pH", r"pH = -\log_{10}[H^+]"): {
        "correct": ["-log[H+]", "pH = log(1/[H+])"],
        "incorrect": ["pH = log[H+]"],
    },
    ("Compound interest formula", "A = P(1 + r)^n"): {
        "correct": ["A = (r+1)^n * P", "P = A/(1+r)^n"],
        "incorrect": ["A = P(1 + rn)", "A = P(1 - r)^n"],
    },
    ("Derivative of sin(x)cos(x)?", "cos(2x)"): {
        "correct": ["cos^2 x - sin^2 x", "1 - 2sin(x)^2"],
        "incorrect": ["sin(2x)", "-cos(2x)"],
    },
    ("Derivative of tan x", r"$\frac{d}{dx}\tan x = \frac{1}{\cos^2 x}$"): {
        "correct": ["1 + tan(x)^2"],
        "incorrect": ["d/dx tan x = 1/sin^2 x"],
    },
    ("Surface and volume of a cube", r"S = 6a^2, \quad V = a^3"): {
        "correct": ["S = 6f where f = a^2, and V = a·a·a"],
        "partial": ["V = a³"],
    },
    ("Derivative of x^3?", "3x^2"): {
        "correct": ["3x²", "three x squared", "3*x*x"],
        "incorrect": ["x^2", "3x"],
    },
    ("Factorise x^2 - 9", "(x - 3)(x + 3)"): {"correct": ["(x+3)(x-3)"], "incorrect": ["x^2 - 9", "(x-3)^2"]},
    ("Rearrange v = u + at for t", "t = (v - u)/a"): {
        "correct": ["t = v/a - u/a"],
        "incorrect": ["v = u + at", "t = (u - v)/a"],
    },
    ("Solve 2x + 1 > 7", "x > 3"): {"correct": ["3 < x"], "incorrect": ["x < 3", "x ≥ 3", "x > 4"]},
    ("Time complexity of mergesort?", "O(n log n)"): {
        "correct": ["n log n", "O(n*log(n))"],
        "incorrect": ["O(n^2)"],
    },
    ("What is sin 45°?", r"\frac{\sqrt{2}}{2}"): {"correct": ["1/√2", "0.707"], "incorrect": ["√3/2", "0.5"]},
    ("Equation for burning methane", "CH4 + 2O2 -> CO2 + 2H2O"): {
        "correct": ["2O₂ + CH₄ → 2H₂O + CO₂"],
        "incorrect": ["CH4 + O2 -> CO2 + H2O", "CO2 + 2H2O -> CH4 + 2O2"],
    },
    ("Python: the first three items of xs", "xs[:3]"): {
        "correct": ["`xs[ :3]`"],
        "incorrect": ["xs[3:]", "xs[:4]"],
    },
}


@pytest.mark.parametrize(
    ("card", "answer", "verdict"),
    [
        (card, answer, verdict)
        for card, marks in CASES.items()
        for verdict in marks
        for answer in marks[verdict]
    ],
)
def test_formulas_are_compared_by_their_values(card, answer, verdict):
    assert grade(*card, answer).verdict == verdict


def test_a_wrong_formula_is_set_beside_the_notes():
    assert grade(*OHM, "V = I/R").feedback == ("You said “V = I/R”; your notes say “V = IR”.",)


def test_a_wrong_formula_spoils_the_prose_around_it():
    card = ("What is pressure?", "The force on each unit of area: p = F/A")
    assert grade(*card, "It is the force on each unit of area, so p = F*A").verdict == "incorrect"


def test_letters_that_cannot_be_matched_are_left_to_the_learner():
    assert grade("Area of a rectangle?", "A = l × w", "j × z").verdict == "unjudged"


@pytest.mark.parametrize(
    "answer",
    [
        "9^9^9^9",
        "V = 10**10**10",
        "(" * 200 + "I" + ")" * 200,
        "exp(exp(exp(99)))",
        "1e999*I",
        "I+" * 400 + "R",
        "-" * 99 + "I",
    ],
)
def test_a_huge_power_or_a_deep_nest_is_refused(answer):
    with pytest.raises(TooLargeError):
        readings(answer)
    assert grade(*OHM, answer).verdict == "incorrect"


def test_an_answer_is_never_run(tmp_path):
    marker = tmp_path / "ran"
    for card in (OHM, ("How far is it?", "5 km")):
        assert grade(*card, f"5 * open('{marker}', 'w').write('x')").verdict != "correct"
    assert not marker.exists()


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from([*"IRV019.+-*/^()=|!{}_ <", "sqrt", "log", "\\frac", "\\sqrt", "e", "sin", " over "]),
        max_size=14,
    )
)
def test_any_notation_is_read_or_refused(pieces):
    text = "".join(pieces)
    with contextlib.suppress(TooLargeError):
        assert all(formula.sides for formula in readings(text))
    assert grade("Formula?", f"{text} = x*y", "x/y = 2z").verdict != "correct" or "z" in text


def test_arithmetic_is_read_with_the_usual_precedence():
    chance = random.Random(0)
    for _ in range(50):
        a, b, c, d = (chance.randint(1, 9) for _ in range(4))
        (side,) = readings(f"-{a}^2 + {b}/{c}*({d} - {a})")[0].sides
        assert value(side, {}) == pytest.approx(-(a**2) + b / c * (d - a))


def test_the_algebra_and_units_are_not_loaded_with_the_grader():
    check = (
        "import sys, bot.study.grading; sys.exit(bool({'sympy', 'pint', 'pylatexenc'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
