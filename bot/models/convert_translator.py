"""Downloads a T5 model and converts its encoder and decoder to OpenVINO, with their attention weights.

It runs as a process of its own, for the reason that `convert` does.
"""

import sys
from pathlib import Path
from typing import Any

import openvino as ov
import tensorflow as tf
import transformers

from bot.models import hub
from bot.models.compiled import reporting


def pretrained(name: str) -> tuple[Any, Any]:
    """The model's tokenizer and TensorFlow network, as plain transformers loads them."""
    source = {"cache_dir": hub.downloads(), "revision": hub.revision(name)}
    model = transformers.TFT5ForConditionalGeneration.from_pretrained(name, use_safetensors=True, **source)
    return transformers.AutoTokenizer.from_pretrained(name, **source), model


def convert(name: str, folder: Path) -> None:
    """Write the two networks and the tokenizer into a folder."""
    tokenizer, model = pretrained(name)
    width = model.config.d_model
    ids = tf.TensorSpec([1, None], tf.int32, "ids")

    def by_layer(attentions: Any) -> Any:
        return tf.reduce_mean(tf.concat(attentions, axis=0), axis=1)

    @tf.function(input_signature=[ids], autograph=False)
    def encode(source: Any) -> Any:
        output = model.encoder(source, output_attentions=True, return_dict=True, training=False)
        return output.last_hidden_state, by_layer(output.attentions)

    @tf.function(
        input_signature=[ids, tf.TensorSpec([1, None, width], tf.float32, "states")], autograph=False
    )
    def decode(written: Any, states: Any) -> Any:
        options = {"use_cache": False, "output_attentions": True, "return_dict": True, "training": False}
        output = model.decoder(written, encoder_hidden_states=states, **options)
        # T5 scores the next token with its own embedding matrix, after scaling.
        last = output.last_hidden_state[:, -1] * width**-0.5
        return tf.matmul(last, model.shared.weights[0], transpose_b=True), by_layer(output.cross_attentions)

    for part, function in (("encoder", encode), ("decoder", decode)):
        ov.save_model(ov.convert_model(function), folder / f"{part}.xml", compress_to_fp16=False)
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))


if __name__ == "__main__":
    with reporting(sys.argv[1]):
        convert(sys.argv[1], Path(sys.argv[2]))
