"""Words that say the opposite of each other."""

import re
from collections import defaultdict
from functools import cache

from bot.text.language import lemma

# One scale a line. The words on each side of the bar say much the same, and oppose those on the other.
_SCALES = """
increase rise raise higher high more greater up bigger larger grow gain boost most maximum longer stronger
    faster quicker dearer wider heavier climb speed |
    decrease fall reduce lower low less fewer down smaller shrink lose loss drop least minimum shorter weaker
    slower slow cheaper narrower lighter decline cut
big large huge bigger larger | small little tiny smaller
fast quick quickly faster quicker | slow slowly slower
long longer | short shorter
strong strongly stronger | weak weakly weaker
many much more | few fewer
expensive dear dearer | cheap cheaper
multiply times product | divide quotient
add plus sum | subtract minus remove
positive | negative
true | false
one 1 1s ones | zero 0 0s zeros zeroes
same identical equal similar alike | different differ unequal opposite distinct
before earlier first previous prior oldest sooner | after later last next subsequent newest
above over top upper superior | below under beneath bottom inferior
in into inside inner inward internal enter absorb import input | out outside outer outward external
    release export output emit
towards toward closer nearer near close | away further farther far distant
left | right
north | south
east | west
forward front anterior | backward back posterior
hot warm heat hotter warmer | cold cool colder cooler
wet moist | dry
open dilate widen expand relax swell | close constrict narrow contract shrivel
activate stimulate promote enhance allow enable help permit |
    inhibit block suppress prevent stop hinder forbid
accept agree | reject refuse deny
attract pull | repel push
acid acidic | base alkali alkaline basic
oxidation oxidise oxidize | reduction
buy buyer demand | sell seller supply
surplus profit | shortage deficit
asset debit | liability credit
public | private
dominant | recessive
active | passive
always all every everything | never none nothing
keep retain preserve include | discard ignore exclude
dense concentrated thick | sparse dilute thin
good better best | bad worse worst
easy easier simple | hard harder complex difficult
permanent fixed | temporary variable
parallel | perpendicular series
win success succeed | fail failure
artery | vein
anode | cathode
claimant plaintiff prosecution | defendant defence defense
row | column
numerator | denominator
"""
_PREFIXES = (
    ("hyper", "hypo"),
    ("endo", "exo"),
    ("inter", "intra"),
    ("homo", "hetero"),
    ("micro", "macro"),
    ("pre", "post"),
    ("over", "under"),
    ("in", "ex"),
    ("in", "de"),
    ("en", "de"),
    ("ab", "ad"),
    ("af", "ef"),
    ("con", "de"),
    ("con", "di"),
    ("tachy", "brady"),
    *((prefix, "") for prefix in ("un", "in", "im", "ir", "non", "dis", "de", "anti", "an", "a")),
)
_SHORTEST_ROOT = 5


@cache
def _poles() -> dict[str, set[int]]:
    """Each word's scales by number, negative on the far side of the bar."""
    poles = defaultdict(set)
    for number, line in enumerate(re.split(r"\n(?! )", _SCALES.strip()), 1):
        for sign, side in zip((1, -1), line.split("|"), strict=True):
            for word in side.split():
                poles[word].add(sign * number)
    return dict(poles)


def poles(word: str) -> set[int]:
    """The ends of scales that a lower-case word stands at. The two ends of one differ only in sign."""
    return _poles().get(word) or _poles().get(lemma(word), set())


def are_opposed(one: str, other: str) -> bool:
    """Whether two lower-case words are opposites, on a scale or by their prefixes."""
    if poles(one) & {-pole for pole in poles(other)}:
        return True
    return any(
        a.startswith(first) and len(root := a[len(first) :]) >= _SHORTEST_ROOT and b == second + root
        for a, b in ((one, other), (other, one))
        if a[-3:] == b[-3:]
        for first, second in _PREFIXES
    )
