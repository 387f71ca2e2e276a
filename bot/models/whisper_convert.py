"""Turns OpenAI's published Whisper weights into an 8-bit CTranslate2 model.

CTranslate2's own converter needs PyTorch, a far larger download than the model.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from bot.models import hub


class _Weights:
    """Copies a checkpoint's tensors, by name, into the parts of a specification."""

    def __init__(self, path: Path) -> None:
        self._tensors = {name.removeprefix("model."): tensor for name, tensor in load_file(path).items()}

    def __getitem__(self, name: str) -> np.ndarray:
        return self._tensors[name]

    def linear(self, spec: Any, *names: str) -> None:
        """Fill one layer from several side by side. Whisper's key projections have no bias."""
        weights = [self[f"{name}.weight"] for name in names]
        zeros = np.zeros(len(weights[0]), weights[0].dtype)
        spec.weight = np.concatenate(weights)
        spec.bias = np.concatenate([self._tensors.get(f"{name}.bias", zeros) for name in names])

    def norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self[f"{name}.weight"], self[f"{name}.bias"]

    def attention(self, spec: Any, name: str, *groups: str) -> None:
        """Fill an attention block whose projections are fused in these groups."""
        for linear, group in zip(spec.linear, (*groups, "out"), strict=True):
            self.linear(linear, *(f"{name}.{part}_proj" for part in group.split()))
        self.norm(spec.layer_norm, f"{name}_layer_norm")

    def stack(self, spec: Any, name: str) -> None:
        """Fill what the encoder and the decoder have in common."""
        spec.position_encodings.encodings = self[f"{name}.embed_positions.weight"]
        self.norm(spec.layer_norm, f"{name}.layer_norm")
        for index, layer in enumerate(spec.layer):
            prefix = f"{name}.layers.{index}"
            self.attention(layer.self_attention, f"{prefix}.self_attn", "q k v")
            if name == "decoder":
                self.attention(layer.attention, f"{prefix}.encoder_attn", "q", "k v")
            self.linear(layer.ffn.linear_0, f"{prefix}.fc1")
            self.linear(layer.ffn.linear_1, f"{prefix}.fc2")
            self.norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")


def convert(name: str, folder: Path) -> None:
    """Download a Whisper model and write it, with its tokenizer, into a folder."""
    shutil.copyfile(hub.download(name, "tokenizer.json"), folder / "tokenizer.json")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    config, generation = (
        json.loads(hub.download(name, file).read_text()) for file in ("config.json", "generation_config.json")
    )
    weights = _Weights(hub.download(name, "model.safetensors"))

    sizes = (
        config[f"{side}_{size}"] for side in ("encoder", "decoder") for size in ("layers", "attention_heads")
    )
    spec = WhisperSpec(*sizes)
    weights.stack(spec.encoder, "encoder")
    weights.linear(spec.encoder.conv1, "encoder.conv1")
    weights.linear(spec.encoder.conv2, "encoder.conv2")
    weights.stack(spec.decoder, "decoder")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]
    spec.register_vocabulary([tokenizer.id_to_token(index) for index in range(config["vocab_size"])])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = []
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
    hub.discard(name)
