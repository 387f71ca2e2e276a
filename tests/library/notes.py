OSMOSIS = ("What is osmosis?", "The movement of water across a membrane towards the stronger solution.")
GENE = ("What is a gene?", "A stretch of DNA that holds the recipe for one protein.")
ENZYME = ("What is an enzyme?", "A protein that speeds up one reaction without being used up.")
PARIS = ("Capital of France?", "Paris")
BIOLOGY = [OSMOSIS, GENE, ENZYME, PARIS]
HISTORY = [("Who was Nero?", "An emperor of Rome."), ("When did Rome fall?", "In 476.")]
SQUARES = [(f"What is {n} squared?", str(n * n)) for n in range(2, 32)]


def text(pairs):
    return "".join(f"Q: {front}\nA: {back}\n\n" for front, back in pairs).encode()
