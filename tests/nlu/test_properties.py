from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rasa.shared.nlu.training_data.message import Message

from bot.dialog.nlu import fitting
from bot.dialog.nlu.examples import Example
from bot.dialog.nlu.reading import Reader
from bot.dialog.nlu.tagger import best_runs
from bot.ops.errors import ModelError
from bot.turn.reply import Act

STATES = st.fixed_dictionaries(
    {
        "phase": st.sampled_from(["idle", "asked", "rating", "graded"]),
        "expecting": st.sampled_from(
            ["nothing", "quiz", "explanation", "time", "which", "confirmation", "correction", "note"]
        ),
        "open_card": st.fixed_dictionaries({"front": st.text(), "back": st.text()}),
    }
)


@given(text=st.text() | st.sampled_from(["", "?", "👍", "\u200b", "x" * 8000, "so " * 2600]), slots=STATES)
def test_any_text_gets_an_intent_one_act_and_topics_from_its_words(tutor, parse, text, slots):
    parsed = parse(text, **slots)
    assert parsed.intent in tutor.dialog.processor.domain.intents
    assert all(0 <= guess["confidence"] <= 1.0001 for guess in parsed.ranking)
    assert len(parsed.acts) == 1
    assert Act(parsed.acts[0])
    assert len(parsed.topics) <= (5 if parsed.intent == "make_table" else 3)
    assert all(topic in text for topic in parsed.topics)
    assert parsed.intent != "answer" or slots["phase"] == "asked"


@given(back=st.text().filter(lambda text: text.strip() and not text.lstrip().startswith("/")))
def test_a_cards_own_back_is_always_an_answer(asked, back):
    assert asked(back, "What is it?", back) == "answer"


def test_case_and_punctuation_change_nothing(parse):
    assert parse("Wait, what's the deal with VAT?!").ranking == parse("wait what's the deal with vat").ranking


def test_threads_agree(parse):
    texts = [f"quiz me on chapter {number} please" for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        found = [parsed.topics for parsed in pool.map(parse, texts)]
    assert found == [[f"chapter {number}"] for number in range(40)]


def test_without_a_conversation_every_intent_is_possible(tutor):
    assert tutor.dialog.processor.understand("the second one", None)["intent"]["name"] == "answer"


def test_slips_in_common_words_are_mended_and_terms_are_kept():
    reader = Reader(["don't skip the question"] * 3)
    assert reader.read("Dont skpi teh qestion on skin").words == (
        *("don't", "skip", "the", "question", "on", "skin"),
    )


@pytest.mark.parametrize("labels", [{}, {"act": "order"}, {"act": "directive", "when": ["busy"]}])
def test_bad_metadata_names_its_example(labels):
    with pytest.raises(ModelError, match="'hello there'"):
        Example.from_message(Message.build("hello there", "greet", intent_metadata=labels))


@given(scores=st.lists(st.integers(-5, 5), max_size=7), most=st.integers(1, 2))
def test_best_runs_match_an_exhaustive_search(scores, most):
    def total(runs):
        return sum(sum(scores[start:end]) for start, end in runs)

    cuts = (cut for count in range(most + 1) for cut in combinations(range(len(scores) + 1), 2 * count))
    runs = best_runs(scores, most)
    assert total(runs) == max(total(zip(cut[::2], cut[1::2], strict=True)) for cut in cuts)
    assert len(runs) <= most
    assert all(end < start for (_, end), (start, _) in pairwise(runs))


def test_left_out_predictions_match_fitting_again():
    random = np.random.default_rng(0)
    points = random.normal(size=(12, 20)).astype(np.float32) / 4
    kernel, rows, group = points @ points.T, np.array([0, 1, 2, 3, 4, 5, 7, 8, 11]), [6, 7]
    targets = random.normal(size=(len(rows), 2)).astype(np.float32)
    _, unseen = fitting.Ridge(kernel, common=6).fit(rows, targets, [group])
    for out in ([0], [8], group):
        kept = np.delete(rows, out)
        ridged = kernel[np.ix_(kept, kept)] + fitting._RIDGE * np.eye(len(kept))
        weights = np.linalg.solve(ridged, np.delete(targets, out, axis=0))
        assert unseen[out] == pytest.approx(kernel[np.ix_(rows[out], kept)] @ weights, abs=1e-3)
