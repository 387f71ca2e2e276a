"""A DeBERTa of Viva's making with random weights, small enough to run under an emulator."""

import numpy as np

from bot.models.deberta import Graph

WIDTH, WORDS, BUCKETS = 64, 50, 256
CONFIG = {
    "num_attention_heads": 2,
    "hidden_size": WIDTH,
    "num_hidden_layers": 2,
    "layer_norm_eps": 1e-7,
    "position_buckets": BUCKETS,
    "max_position_embeddings": 512,
}


class Weights:
    def __init__(self):
        self.chance = np.random.default_rng(0)

    def get_tensor(self, name):
        rows = next(
            (n for part, n in {"word_": WORDS, "rel_": 2 * BUCKETS, "classifier": 3}.items() if part in name),
            WIDTH,
        )
        if "LayerNorm.weight" in name:
            return np.ones(WIDTH)
        return self.chance.normal(0, 0.1, rows if name.endswith("bias") else (rows, WIDTH))


def model():
    return Graph(CONFIG, Weights()).model()
