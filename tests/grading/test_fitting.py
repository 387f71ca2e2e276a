import numpy as np

from bot.study.grading.head import Evidence, Head, apply
from bot.turn.reply import Verdict
from scripts import fit_grader
from scripts.grading_cases import OWN, Case, derived_cases, own_cases


def test_weights_apply_to_raw_inputs():
    inputs = np.random.default_rng(0).normal([5, -3], [10, 0.1], (50, 2))
    target = inputs @ [2, -7] + 1
    assert np.allclose(apply(fit_grader.ridge(inputs, target, 1e-9), inputs), target, atol=1e-3)


def test_a_fitted_head_learns_all_three_verdicts_and_survives_saving(tmp_path):
    chance, labels = np.random.default_rng(0), list(fit_grader.CREDIT) * 60
    cases = [Case("", "", "", label, OWN, str(place // 3)) for place, label in enumerate(labels)]
    evidence = [
        Evidence(
            chance.normal(c, 0.02, (2, 64)),
            chance.normal(c, 0.02, 64),
            chance.random(3),
            np.zeros(2, bool),
            False,
            False,
        )
        for c in map(fit_grader.CREDIT.get, labels)
    ]
    fit_grader.fit(fit_grader.Sample.of(cases, evidence)).save(tmp_path / "head.npz")
    head = Head.load(tmp_path / "head.npz")
    assert [head.judge(one).verdict for one in evidence] == labels


def test_the_training_answers_hold_every_verdict_and_no_repeats():
    cases = own_cases()
    assert {case.label for case in cases} == set(Verdict) - {Verdict.UNJUDGED}
    assert len({(case.front, case.answer) for case in cases}) == len(cases)


def test_a_right_answer_is_turned_only_by_a_word_that_the_note_takes_a_side_on():
    def turned(back, answer):
        cases = derived_cases([Case("What does frost do?", back, answer, Verdict.CORRECT, OWN, "frost")])
        return [case.answer for case in cases if case.kind == "turned"]

    assert turned("It makes cracks grow.", "cracks get bigger") == ["cracks get smaller"]
    assert turned("It splits rock.", "splits rock, before spring") == []
