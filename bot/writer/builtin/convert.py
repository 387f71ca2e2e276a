"""Turns Granite's safetensors into a 4-bit OpenVINO model, with NumPy alone.

OpenVINO reads a GGUF file of the Llama architecture. Granite is a Llama with four constant factors,
which are folded into its weights here.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  It teaches NumPy the bfloat16 of the weights.
import numpy as np
from huggingface_hub.utils import disable_progress_bars
from safetensors import safe_open

from bot.models import hub
from bot.models.compiled import reporting
from bot.writer.builtin.priority import step_back

_INDEX = "model.safetensors.index.json"
_ROWS = 2048  # Quantised at a time, which keeps the arithmetic in the processor's cache.
_Q4, _Q8 = gguf.GGMLQuantizationType.Q4_0, gguf.GGMLQuantizationType.Q8_0


def main(name: str, folder: Path) -> None:
    """Download a model and fill `folder` with its converted form."""
    step_back()
    disable_progress_bars()
    with reporting(name):
        index = hub.download(name, _INDEX)
        for file in ("config.json", "tokenizer.json", *sorted(set(_weight_files(index.parent).values()))):
            hub.download(name, file)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # OpenVINO prints its steps.
    convert(index.parent, folder)


def _weight_files(source: Path) -> dict[str, str]:
    return dict(json.loads((source / _INDEX).read_text())["weight_map"])


def convert(source: Path, folder: Path) -> None:
    """Fill `folder` from the downloaded model in `source`."""
    import openvino_genai

    packed = folder / "model.gguf"
    write_gguf(source, packed)
    openvino_genai.LLMPipeline(str(packed), "CPU", enable_save_ov_model=True)
    packed.unlink()
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")


def write_gguf(source: Path, target: Path) -> None:
    """Pack a downloaded model into one file, as a Llama."""
    config = json.loads((source / "config.json").read_text())
    writer = gguf.GGUFWriter(target, "llama")
    _describe(writer, config)
    _add_vocabulary(writer, source, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, file in _weight_files(source).items():
        tensors: Any = safe_open(source / file, "numpy")
        weights = tensors.get_tensor(name).astype(np.float32)
        for llama_name, folded in _as_llama(name, weights, config):
            own = names.get_name(llama_name, try_suffixes=(".weight",))
            assert own
            if folded.ndim == 1:
                writer.add_tensor(own, folded)
            else:
                kind = _Q4 if ".layers." in name else _Q8
                rows = [gguf.quantize(folded[at : at + _ROWS], kind) for at in range(0, len(folded), _ROWS)]
                writer.add_tensor(own, np.concatenate(rows), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _as_llama(name: str, weights: np.ndarray, config: dict[str, Any]) -> Iterator[tuple[str, np.ndarray]]:
    part, heads = name.split(".")[-2], config["num_attention_heads"]
    if part == "embed_tokens":
        yield "lm_head.weight", weights / config["logits_scaling"]
        weights = weights * config["embedding_multiplier"]
    elif part == "q_proj":
        head_size = config["hidden_size"] // heads
        weights = _rotary_order(weights, heads) * (config["attention_multiplier"] * head_size**0.5)
    elif part == "k_proj":
        weights = _rotary_order(weights, config["num_key_value_heads"])
    elif part in ("o_proj", "down_proj"):
        weights = weights * config["residual_multiplier"]
    yield name, weights


def _rotary_order(weights: np.ndarray, heads: int) -> np.ndarray:
    """Interleave the two halves of each head, as GGUF keeps them."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])


def _add_vocabulary(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any]) -> None:
    """OpenVINO insists on one, though it is only ever given the ids of the model's own tokenizer."""
    tokenizer = json.loads((source / "tokenizer.json").read_text())
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | special
    tokens = sorted(ids, key=ids.__getitem__)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("refact")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_pad_token_id(config["pad_token_id"])


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
