import json

import pytest

from bot.study.grading import Standing, grade, is_exact, names_term

CAPITAL = ("What is the capital of Australia?", "Canberra")
AUTHOR = ("Who wrote Middlemarch?", "George Eliot")
WHALE = ("Is a whale a fish?", "No, it is a mammal.")
BONES = ("How many bones has an adult?", "206")
MARATHON = ("How long is a marathon?", "42.195 km")
BIG = ("grand", "big, large, tall")
SUMMER = ("summer", "l'été")
EITHER = ("Is vinegar an acid or a base?", "An acid")
COLOURS = ("What are the primary colours of light?", "red, green, blue")

CASES = {
    CAPITAL: {
        "correct": ["canberra", "It's Canberra.", "The capital of Australia is Canberra", "Canbera"],
        "incorrect": ["Sydney", "not Canberra", "Canberra or Sydney", "Canberra, Sydney, Perth", "Australia"],
    },
    AUTHOR: {"correct": ["Eliot", "george eliot"], "partial": ["George"], "incorrect": ["George Orwell"]},
    WHALE: {
        "correct": ["no", "Nope", "false", "no, whales are mammals", "it isn't"],
        "incorrect": ["yes", "true", "no idea", "no or yes", "mammoth"],
    },
    BONES: {
        "correct": ["206 bones", "two hundred and six", "I think it's 206"],
        "incorrect": ["207", "20.6", "-206", "205 or 206", "not 206", "many"],
    },
    MARATHON: {
        "correct": [
            "42.195",
            "42.195 kilometres",
            "42.195km",
            "26.2 miles",
            "42195 m",
            "forty two point one nine five",
        ],
        "partial": ["42.195 miles", "42.195 m"],
        "incorrect": ["42 km", "24 miles"],
    },
    ("What is the chance of heads?", "1/2"): {
        "correct": ["0.5", "50%", ".5"],
        "incorrect": ["2/1", "1", "1/0"],
    },
    ("When did the war end?", "1945"): {"correct": ["in 1945", "nineteen forty five"], "incorrect": ["1954"]},
    ("When was the landing?", "6 June 1944"): {"correct": ["June 6, 1944"], "incorrect": ["7 June 1944"]},
    BIG: {"correct": ["large", "big, tall"], "incorrect": ["small", "big, small", "grand"]},
    SUMMER: {"correct": ["L’été"], "partial": ["l'ete"], "incorrect": ["l'hiver"]},
    ("I speak", "hablo"): {"partial": ["hablp"], "incorrect": ["como"]},
    ("dog", "собака"): {"correct": ["Собака"], "incorrect": ["кошка"]},
    EITHER: {"correct": ["acid"], "incorrect": ["a base", "an acid or a base"]},
    ("Which language did Stroustrup design?", "C++"): {"correct": ["c++"], "incorrect": ["C", "C#"]},
    ("A solution with less solute is called what?", "hypotonic"): {"incorrect": ["hypertonic"]},
    ("What is NO3?", "nitrate"): {"correct": ["nitrates"], "incorrect": ["nitrite"]},
    ("What does a red light mean?", "stop"): {"correct": ["Stop!"], "incorrect": ["go"]},
    ("The […] pumps the blood.", "heart"): {"correct": ["the heart"], "incorrect": ["heat"]},
    ("Speed of light?", "3.00 × 10^8 m/s"): {
        "correct": [
            "3e8 m/s",
            "300,000 km/s",
            "300 million metres per second",
            "3 x 10⁸ ms⁻¹",
            "299792458 m/s",
        ],
        "partial": ["3e8 km/s"],
        "incorrect": ["3e6 m/s", "3 × 10^-8 m/s", "30,000 km/s"],
    },
    ("Normal body temperature?", "37 °C"): {
        "correct": [
            "98.6 °F",
            "310 K",
            "37 degrees",
            "37C",
            "thirty-seven degrees celsius",
            "98.6F",
            "37 °C (98.6 °F)",
        ],
        "partial": ["37 °F"],
        "incorrect": ["39 °C", "-37 °C", "300 K"],
    },
    ("Acceleration of free fall?", "g = 9.81 m/s²"): {
        "correct": ["9,81 m/s^2", "9.8", "981 cm/s²", "9.81 N/kg", "9.81 metres per second squared"],
        "incorrect": ["98.1 m/s²", "9.18"],
    },
    ("The dose?", "0.5 mg"): {
        "correct": ["500 micrograms", "500 mcg", "500µg", "0,5 mg", "half a milligram"],
        "partial": ["0.5 g"],
        "incorrect": ["5 mg", "50 mcg", "540 mcg"],
    },
    ("How long is the match?", "90 minutes"): {
        "correct": ["1.5 hours", "1 hour 30 minutes", "5400 s", "an hour and a half", "one and a half hours"],
        "incorrect": ["1.3 hours", "under 90 minutes"],
    },
    ("Resting pulse?", "60–100 bpm"): {
        "correct": ["60 to 100", "between 60 and 100 beats per minute"],
        "incorrect": ["60", "50-100", "100-160"],
    },
    ("Normal blood pressure?", "120/80 mmHg"): {
        "correct": ["120 over 80"],
        "incorrect": ["80/120", "150/100"],
    },
    ("Absolute zero?", "−273.15 °C"): {
        "correct": ["minus 273.15", "0 K", "-273,15"],
        "incorrect": ["273.15"],
    },
    ("How many people live there?", "about 8 million"): {
        "correct": ["8,000,000", "8.1 million"],
        "incorrect": ["8"],
    },
    ("Bytes in a kibibyte?", "1024"): {"correct": ["1,024", "2^10"], "incorrect": ["1000", "2^9"]},
    ("How many metres is 2 km?", "2000 m"): {"correct": ["2,000"], "incorrect": ["2 km"]},
    ("When was Caesar killed?", "44 BC"): {"correct": ["44 BCE"], "incorrect": ["AD 44"]},
    ("In which century?", "19th century"): {
        "correct": ["the nineteenth", "XIX"],
        "incorrect": ["18th century"],
    },
    ("When did the wall fall?", "1989-11-09"): {
        "correct": [
            "9 November 1989",
            "Nov 9th, 1989",
            "9/11/1989",
            "11/9/89",
            "the ninth of November nineteen eighty-nine",
        ],
        "partial": ["1989", "November 1989"],
        "incorrect": ["11 September 1989", "9 November 1998", "9 November 1989 or 3 October 1990"],
    },
    ("Ratio in a dihybrid cross?", "9:3:3:1"): {
        "correct": ["9 to 3 to 3 to 1", "18:6:6:2"],
        "incorrect": ["9:3:1:3"],
    },
    ("Offspring of Tt × Tt?", "3 tall : 1 short"): {
        "correct": ["25% short and 75% tall", "three quarters tall, a quarter short"],
        "incorrect": ["3 short : 1 tall"],
    },
    ("Offspring of Bb × Bb?", "1 BB : 2 Bb : 1 bb"): {"incorrect": ["1 BB : 2 bb : 1 Bb"]},
    ("What is the bending of light called?", "This is refraction."): {
        "correct": ["refraction, but I could be wrong"],
        "incorrect": ["reflection"],
    },
    ("When did the ship sink?", "15 April 1912"): {"correct": ["15/4/1912 I think, not sure"]},
    ("Which king had six wives?", "Henry VIII"): {
        "correct": ["Henry the Eighth", "henry 8", "Henry viii", "Henry 8th"],
        "incorrect": ["Henry VII", "Henry the seventh"],
    },
    ("Write 14 in Roman numerals.", "XIV"): {"correct": ["xiv"], "incorrect": ["XVI", "14"]},
    ("The universal donor?", "O−"): {
        "correct": ["O negative", "o neg", "O -ve", "O-"],
        "incorrect": ["O+", "O positive"],
    },
    ("Which ion hardens water?", "Ca²⁺"): {
        "correct": ["Ca2+", "Ca^{2+}", "Ca 2 plus"],
        "incorrect": ["Ca+", "Ca2-"],
    },
    ("The sharp of G major?", "F♯"): {"correct": ["F sharp", "F#"], "incorrect": ["F flat", "F"]},
    ("Genotype of a carrier?", "Bb"): {"correct": ["Bb", "bB", "it's Bb"], "incorrect": ["bb", "BB"]},
    ("Formula of carbon monoxide?", "CO"): {"correct": ["CO"], "partial": ["co"], "incorrect": ["Co", "CO2"]},
    ("Formula of table salt?", "NaCl"): {"correct": ["nacl", "Nacl"], "partial": ["NACL"]},
    ("What carries genes?", "DNA"): {"correct": ["dna"]},
    ("peace (Hebrew)", "שָׁלוֹם"): {"correct": ["שלום"], "partial": ["שִׁלוּם"], "incorrect": ["ספר"]},
    ("book (Arabic)", "كِتَاب"): {"correct": ["كتاب"], "incorrect": ["قلم"]},
    ("milk (Russian)", "молоко́"): {"correct": ["молоко"]},
    ("tired (Spanish)", "cansado/a"): {
        "correct": ["cansado", "cansada", "cansado, cansada"],
        "incorrect": ["a", "feliz"],
    },
    ("student (French)", "étudiant(e)"): {"correct": ["étudiant", "étudiante"], "partial": ["etudiante"]},
    ("actor (French)", "acteur/trice"): {"correct": ["acteur", "actrice"], "incorrect": ["trice"]},
    ("artist (Spanish)", "el/la artista"): {"correct": ["la artista", "el artista"], "partial": ["artista"]},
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
def test_short_backs_are_graded_strictly(card, answer, verdict):
    assert is_exact(*card)
    assert grade(*card, answer).verdict == verdict


@pytest.mark.parametrize(
    "card",
    [
        COLOURS,
        ("Why is the sky blue?", "Air scatters blue light most."),
        ("Is a whale a fish? Why?", "No. It breathes air with lungs."),
        ("What does anaerobic mean?", "No oxygen is used."),
        ("Area of a circle?", "A = pi * r^2"),
    ],
)
def test_other_backs_are_not(card):
    assert not is_exact(*card)


def test_another_cards_back_is_no_typo():
    card = ("Which bone is the top of the pelvis?", "iliacum")
    assert grade(*card, "iliacus").verdict == "correct"
    assert grade(*card, "iliacus", rivals=[("Which muscle lines it?", "iliacus")]).verdict == "incorrect"


def test_a_bare_list_answers_a_back_that_is_one():
    assert grade(*COLOURS, "blue, red and green").verdict == "correct"
    some = grade(*COLOURS, "green and red")
    assert some.verdict == "partial"
    assert [point.text for point in some.points if point.standing is Standing.MISSED] == ["blue"]


PLANETS = (
    "List the planets in order from the sun",
    "Mercury, Venus, Earth, Mars, Jupiter, Saturn, Uranus, Neptune",
)
CYCLE = ("Stages of a butterfly's life", "egg → larva → pupa → adult")
TEA = (
    "Give the steps of making tea in order",
    "1. boil fresh water\n2. pour it over the leaves\n3. wait a few minutes",
)


@pytest.mark.parametrize(
    ("card", "answer", "verdict"),
    [
        (PLANETS, "mercury venus earth mars jupitor saturn uranus neptune", "correct"),
        (PLANETS, "Mercury, Venus, Earth, Mars, Jupiter, Saturn", "partial"),
        (PLANETS, "Mercury, Venus, Earth, Mars, Jupiter, Saturn, Neptune, Uranus", "incorrect"),
        (CYCLE, "first the egg, then larva, pupa and finally adult", "correct"),
        (CYCLE, "egg -> pupa -> larva -> adult", "incorrect"),
        (TEA, "pour it over the leaves, wait a few minutes, then boil fresh water", "incorrect"),
    ],
)
def test_order_counts_where_it_is_asked_for(card, answer, verdict):
    assert grade(*card, answer).verdict == verdict


def test_a_wrong_order_is_named():
    assert "“larva” comes before “pupa”" in grade(*CYCLE, "egg, pupa, larva, adult").remark


def test_a_back_in_html_is_a_list_like_any_other():
    marked = grade(
        "The seasons?",
        "<ul><li>spring</li><li>summer</li><li><b>autumn</b></li><li>winter</li></ul>",
        "summer",
    )
    assert marked.verdict == "partial"
    assert [point.text for point in marked.points if point.standing is Standing.MISSED] == [
        "spring",
        "autumn",
        "winter",
    ]


@pytest.mark.parametrize(
    ("term", "answer", "named"),
    [
        ("softmax function", "softmax", True),
        ("softmax", "the softmax function", True),
        ("softmax function", "function", False),
        ("softmax function", "sigmoid function", False),
        ("reasonable man", "reasonable person", True),
        ("reasonable man", "reasonable doubt", False),
        ("gross domestic product (GDP)", "gdp", True),
        ("multiplied", "multiply", True),
        ("multiplied", "divided", False),
        ("purchase", "buy", True),
        ("sodium chloride", "sodium", False),
        ("left ventricle", "right ventricle", False),
        ("nitrate", "nitrite", False),
        ("alkane", "alkene", False),
        ("osmosis", "", False),
        ("42", "forty-two", True),
    ],
)
def test_a_term_is_named_in_any_fair_way(term, answer, named):
    assert names_term(term, answer) is named


def test_a_label_keeps_its_own_value():
    card = ("Colours of a ship's lights?", "Port: red\nStarboard: green")
    assert grade(*card, "green starboard, red port").verdict == "correct"
    assert grade(*card, "port: green, starboard: red").verdict == "incorrect"


def test_order_case_signs_dates_and_endings_in_the_shared_files(shared):
    folder = shared / "notes" / "failing"
    cases = [json.loads(line) for line in (folder / "cases.jsonl").read_text().splitlines()]
    cases = [case for case in cases if "answer" in case and case["file"].endswith(".jsonl")]
    assert cases
    for case in cases:
        card = json.loads((folder / case["file"]).read_text())
        assert grade(card["front"], card["back"], case["answer"]).verdict in case["verdicts"], case["file"]
