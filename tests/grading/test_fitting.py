import numpy as np
from sklearn.linear_model import Ridge

from bot.study.grading.head import Evidence, Head, apply
from bot.turn.reply import Verdict
from scripts import fit_grader


def test_weights_apply_to_raw_inputs():
    inputs = np.random.default_rng(0).normal([5, -3], [10, 0.1], (50, 2))
    target = inputs @ [2, -7] + 1
    assert np.allclose(apply(fit_grader.linear(Ridge(1e-9), inputs, target), inputs), target, atol=1e-3)


def test_a_fitted_head_learns_all_three_verdicts_and_survives_saving(tmp_path):
    chance, labels = np.random.default_rng(0), list(fit_grader.CREDIT) * 60
    credit = np.array([fit_grader.CREDIT[label] for label in labels])
    evidence = [
        Evidence(
            chance.normal(c, 0.02, (2, 8)), chance.normal(c, 0.02, 8), np.zeros(2, bool), chance.random(3)
        )
        for c in credit
    ]
    sample = fit_grader.Sample(
        np.array(evidence), credit, credit >= 0, np.arange(180) // 3 % fit_grader.FOLDS
    )
    summaries = fit_grader.held_out_summaries(sample)
    fit_grader.fit_head(fit_grader.fit_probes(sample), sample, summaries).save(tmp_path / "head.npz")
    head = Head.load(tmp_path / "head.npz")
    assert [head.judge(one).verdict for one in evidence] == labels


def test_the_training_answers_hold_every_verdict_and_no_repeats():
    cases = fit_grader.own_cases()
    assert {case.label for case in cases} == set(Verdict) - {Verdict.UNJUDGED}
    assert len({(case.front, case.answer) for case in cases}) == len(cases)
