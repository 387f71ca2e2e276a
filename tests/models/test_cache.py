import os
import time

import pytest

from bot.models import cache, network
from bot.models.spec import Head, Spec
from bot.ops.errors import ModelError


def build(folder):
    (folder / "weights").write_bytes(b"whole")


@pytest.mark.parametrize(
    "damage",
    [
        lambda folder: (folder / "weights").write_bytes(b"wh"),
        lambda folder: (folder / "weights").write_bytes(b"whale"),
        lambda folder: (folder / "weights").unlink(),
        lambda folder: (folder / "manifest.json").write_text("{"),
    ],
)
def test_a_damaged_folder_is_made_again(tmp_path, damage):
    damage(cache.ensure(tmp_path / "model", build))
    assert (cache.ensure(tmp_path / "model", build) / "weights").read_bytes() == b"whole"


def test_an_interrupted_build_is_done_again_and_a_whole_one_is_not(tmp_path):
    def interrupted(folder):
        build(folder)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.ensure(tmp_path / "model", interrupted)
    assert not cache.is_whole(tmp_path / "model")
    cache.ensure(tmp_path / "model", build)
    assert cache.is_whole(cache.ensure(tmp_path / "model", interrupted))


def test_a_failed_download_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setenv("VIVA_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(ModelError, match="Check the connection"):
        network.fetch(Spec("sentence-transformers/all-MiniLM-L6-v2", Head.MEAN))


def test_what_a_newer_folder_replaced_is_pruned_once_it_has_lain_unused(tmp_path):
    def used(name, days_ago):
        folder = cache.ensure(tmp_path / name, build)
        os.utime(folder / "manifest.json", (time.time() - days_ago * 86_400,) * 2)

    for name, days_ago in {"a-old": 40, "a-lately": 3, "a-current": 40, "b-other": 40}.items():
        used(name, days_ago)
    cache.ensure(tmp_path / "a-current", build, replaces="a-*")
    cache.ensure(tmp_path / "a-lately", build, replaces="a-*")
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {"a-lately", "a-current", "b-other"}
