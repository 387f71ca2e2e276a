"""OpenVINO's 16-bit kernels for ARM refuse a product whose two sides have different batches."""

import numpy as np
import openvino as ov

from tests.models import tiny_deberta


def test_no_product_in_the_grader_broadcasts_a_batch():
    model = tiny_deberta.model()
    model.reshape({port: [3, 11] for port in model.inputs})
    products = [node for node in model.get_ops() if node.get_type_name() == "MatMul"]
    sides = [[list(port.get_partial_shape().to_shape()) for port in node.inputs()] for node in products]
    batched = [(left[:-2], right[:-2]) for left, right in sides if len(right) > 2]  # The rest are weights.
    assert len(batched) == 8
    assert all(left == right for left, right in batched)


def test_a_text_is_read_alike_alone_and_in_a_batch():
    network = ov.compile_model(tiny_deberta.model(), "CPU")
    ids = np.random.default_rng(0).integers(0, tiny_deberta.WORDS, (3, 11), np.int32)
    together, alone = (network([some, np.ones_like(some)])[0] for some in (ids, ids[2:]))
    np.testing.assert_allclose(together[2:], alone, atol=0.1)
