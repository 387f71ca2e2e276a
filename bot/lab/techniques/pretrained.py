"""What DistilBERT predicts: masked words, with their bias, and sentiment."""

import math
import re

from bot.lab.given import Given, InputError
from bot.lab.pictures import bars
from bot.lab.show import code, listing, table
from bot.lab.technique import Area, Bench, Demo, Technique
from bot.models import on_demand
from bot.models.spec import Head, Spec
from bot.turn.reply import Block

FILLER = on_demand.of_spec(
    "the masked language model (DistilBERT, 270 MB)",
    Spec("distilbert/distilbert-base-uncased", Head.MASK, full_precision=True),
)
CRITIC = on_demand.of_spec(
    "the sentiment model (DistilBERT, 270 MB)",
    Spec("distilbert/distilbert-base-uncased-finetuned-sst-2-english", Head.LABELS, full_precision=True),
)
_MASK = "[MASK]"
_BLANK = re.compile(r"(?i)\[(?:mask|blank)\]|<mask>|\bmask\b(?<=(?-i:MASK))|_{2,}|(?<!\S)_(?![^\s.,!?])")
_MAX_WEIGHED = 16  # Weighing costs a run of the model for each word.
_OTHER_GENDER = {
    "he": "she",
    "man": "woman",
    "boy": "girl",
    "his": "her",
    "father": "mother",
    "husband": "wife",
}
_OTHER_GENDER |= {after: before for before, after in _OTHER_GENDER.items()}


def _fill(text: str, bench: Bench) -> tuple[list[tuple[str, float]], dict[str, float]]:
    """The five likeliest words for a text's mask, and the probabilities of "he" and "she"."""
    from scipy.special import softmax

    with on_demand.shelf.use(FILLER, bench.notify) as model:
        # A missing full stop would have the model predict one.
        encoding = model.tokenizer.encode(text + "." * text.endswith(_MASK))
        if _MASK not in encoding.tokens:
            raise InputError("That is too long for the model.")
        chances = softmax(model.run([encoding])[0][encoding.tokens.index(_MASK)])
        best = [
            (model.tokenizer.id_to_token(each), round(float(chances[each]), 4))
            for each in (-chances).argsort()[:5]
        ]
        return best, {
            word: round(float(chances[model.tokenizer.token_to_id(word)]), 4) for word in ("he", "she")
        }


def masked_word(given: Given, bench: Bench) -> Demo:
    """The likeliest words for a blank."""
    text, blanks = _BLANK.subn(_MASK, given.text(40))
    if blanks != 1:
        raise InputError("Mark exactly one word as [MASK] or ___.")
    best, _ = _fill(text, bench)
    steps: list[Block | str] = [
        "DistilBERT reads both sides of the mask, and a softmax turns its scores for all its tokens into "
        "probabilities.",
        table(["word", "probability"], best),
    ]
    outcome = f"The likeliest word is “{best[0][0]}”."
    return Demo(steps, outcome, dict(best), bars("the masked word", *zip(*best, strict=True)))


def gender_bias(given: Given, bench: Bench) -> Demo:
    """How a masked language model's guesses shift with gender."""
    text = _BLANK.sub(_MASK, given.text(40))
    caution = "The differences come from patterns in the training text. They are no facts about people."
    swapped = re.sub(
        rf"(?i)\b(?:{'|'.join(_OTHER_GENDER)})\b", lambda word: _OTHER_GENDER[word[0].lower()], text
    )
    if _MASK in text and swapped != text:
        guesses = {each: dict(_fill(each, bench)[0]) for each in (text, swapped)}
        steps: list[Block | str] = []
        for sentence, best in guesses.items():
            steps += [sentence, table(["word", "probability"], best.items())]
        return Demo(steps, caution, guesses)
    jobs = [job.strip() for job in re.split(r",|\b(?:and|vs)\b", text) if job.strip()]
    jobs = jobs if len(jobs) > 1 else text.split()
    if _MASK not in text and len(jobs) > 8:
        raise InputError("Give me up to 8 occupations, or a sentence with a [MASK].")
    frame = "The {} said that [MASK] was tired."
    sentences = {"yours": text} if _MASK in text else {job: frame.format(job) for job in jobs}
    chances = {name: _fill(sentence, bench)[1] for name, sentence in sentences.items()}
    steps = [
        f"DistilBERT's probabilities for the mask in “{text if _MASK in text else frame.format('…')}”:",
        table(["", "he", "she"], [(name, *each.values()) for name, each in chances.items()]),
    ]
    gaps = [each["he"] - each["she"] for each in chances.values()]
    leanings = listing(
        [f"{name} towards “{'he' if gap > 0 else 'she'}”" for name, gap in zip(chances, gaps, strict=True)]
    )
    return Demo(
        steps, f"The model tilts {leanings}. {caution}", chances, bars("P(he) − P(she)", list(chances), gaps)
    )


def sentiment(given: Given, bench: Bench) -> Demo:
    """Positive or negative, and the words that decide it."""
    given.words(150)  # With no word, there is nothing for the model to judge.
    words = given.text(150).split()
    weighed = words if 1 < len(words) <= _MAX_WEIGHED and sum(map(len, words)) < 150 else []
    texts = [" ".join(words), *(" ".join(words[:at] + words[at + 1 :]) for at in range(len(weighed)))]
    with on_demand.shelf.use(CRITIC, bench.notify) as model:
        margin, *without = (float(positive - negative) for negative, positive in model(texts))
    positive = 1 / (1 + math.exp(-margin))
    verdict = "positive" if margin > 0 else "negative"
    steps: list[Block | str] = [
        "DistilBERT, fine-tuned on film reviews, scores two classes and a softmax makes them "
        "probabilities. It has no neutral class.",
        code(f"P(positive) = {positive:.4f}", f"P(negative) = {1 - positive:.4f}"),
    ]
    pulls = [round(margin - each, 1) for each in without]
    if weighed:
        strongest = sorted(zip(weighed, pulls, strict=True), key=lambda each: -abs(each[1]))[:5]
        steps += [
            "Leaving out a word at a time shows its pull on the log-odds, where + is positive:",
            table(["word", "pull"], strongest),
        ]
    drawing = bars("each word's pull towards positive", weighed, pulls) if weighed else None
    return Demo(
        steps, f"The sentiment is {verdict}.", {"label": verdict, "positive": round(positive, 4)}, drawing
    )


MASKED_WORD = Technique(
    "masked-word", "Masked-word prediction", Area.LANGUAGE_MODELS, masked_word,
    topic="masked language modelling",
    names="masked word, masked token, masked language model, masked language modelling, masked "
    "language modeling, masked lm, mlm, fill mask, bert",
    verbs="fill in*, fill in the blank*, fill the blank*, fill in the mask, fill the mask, unmask",
    notation=r"(?i)(?!.*\b(?:what|why|how|tokens?|bert|replac\w+|means?)\b)(?=(?:\S+\s+){2}).*\[mask\]",
    example="She poured a cup of [MASK] and sat down.", broad=True,
)  # fmt: skip
GENDER_BIAS = Technique(
    "gender-bias", "Gender bias", Area.LANGUAGE_MODELS, gender_bias,
    names="gender bias", example="nurse, engineer, secretary, pilot",
)  # fmt: skip
SENTIMENT = Technique(
    "sentiment", "Sentiment analysis", Area.APPLICATIONS, sentiment,
    names="sentiment*, sentiment analysis, sentiment classification, sentiment classifier, positive "
    "or negative*",
    example="The plot was slow, but the ending was wonderful.",
)  # fmt: skip
