"""A deck whose answers need no judgement, and short ways to study it."""

CITIES = {"Peru": "Lima", "Kenya": "Nairobi", "Norway": "Oslo", "Ghana": "Accra", "Nepal": "Kathmandu"}
CAPITALS = [(f"What is the capital of {land}?", city) for land, city in CITIES.items()]


async def open_card(student, *pairs):
    first, *_ = student.add(*pairs)
    await student.say(f"/quiz card:{first.id}")
    return first


async def answer(student, text):
    return (await student.say(f"/answer {text}")).messages[0]


def ratings(student):
    return [review.rating for review in student.reviews()]
