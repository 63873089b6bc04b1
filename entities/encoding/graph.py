"""Writes a MiniLM encoder as an ONNX graph that multiplies in 8-bit integers.

Each word piece's activations get a scale of their own. So a text has the same vectors in any batch, which ONNX
Runtime's own quantisation, with one scale for a whole batch, would not give. A batch holds texts of one length, so
nothing is padded or masked.
"""

import shutil
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper, save_model

Weights = Mapping[str, NDArray[np.float32]]

RUNTIME = "com.microsoft"
"""The domain of ONNX Runtime's fused operators."""
HEADS, EPSILON = 12, 1e-12
LARGEST_WEIGHT = 63
"""Processors without VNNI add two products of bytes in 16 bits, which larger weights would overflow."""
ROWS_AT_ONCE = 10_000
LARGE = 50_000_000
"""Bytes. A larger constant gets a file of its own, which all processes map and so share."""


def save_graph(graph: ModelProto, path: Path) -> None:
    save_model(graph, path, save_as_external_data=True, location=f"{path.name}.data", size_threshold=LARGE)
    for data in path.parent.glob(f"{path.name}.data"):
        shutil.copymode(path, data)  # It was written for its owner alone.


def encoder_graph(weights: Weights) -> ModelProto:
    """From a BERT model's tensors. The graph takes `pieces` and `positions`, and gives its last and middle layers."""
    graph = _Graph(weights)
    states = [graph.embeddings()]
    while f"encoder.layer.{len(states) - 1}.output.dense.weight" in weights:
        states.append(graph.layer(states[-1], f"encoder.layer.{len(states) - 1}"))
    inputs = {"pieces": ["texts", "length"], "positions": ["length"]}
    return helper.make_model(
        helper.make_graph(
            graph.nodes,
            "encoder",
            [helper.make_tensor_value_info(name, TensorProto.INT64, shape) for name, shape in inputs.items()],
            [helper.make_tensor_value_info(states[at], TensorProto.FLOAT, None) for at in (-1, len(states) // 2)],
            graph.constants,
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME, 1)],
        ir_version=9,
    )


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Weights) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self._weights, self._names = weights, map(str, count())

    def embeddings(self) -> str:
        table, scales = _quantised(self._weights["embeddings.word_embeddings.weight"], 127)
        whole = self._node("Cast", self._node("Gather", table, "pieces"), to=TensorProto.FLOAT)
        words = self._node("Mul", whole, self._node("Gather", scales, "pieces"))
        places = self._weights["embeddings.position_embeddings.weight"]
        places = places + self._weights["embeddings.token_type_embeddings.weight"][0]
        summed = self._node("Add", words, self._node("Gather", places, "positions"))
        return self._node("LayerNormalization", summed, *self._parameters("embeddings.LayerNorm"), epsilon=EPSILON)

    def layer(self, states: str, name: str) -> str:
        weights, biases = zip(
            *(self._parameters(f"{name}.attention.self.{part}") for part in ("query", "key", "value")), strict=True
        )
        together = self._node("Add", self._product(states, np.vstack(weights)), np.concatenate(biases))
        parts = [next(self._names) for _ in weights]
        self.nodes.append(helper.make_node("Split", [together], parts, axis=-1))
        attended = self._node("MultiHeadAttention", *parts, domain=RUNTIME, num_heads=HEADS)
        states = self._output(attended, states, f"{name}.attention.output")
        weight, bias = self._parameters(f"{name}.intermediate.dense")
        hidden = self._node("FastGelu", self._product(states, weight), bias, domain=RUNTIME)
        return self._output(hidden, states, f"{name}.output")

    def _output(self, values: str, residual: str, name: str) -> str:
        weight, bias = self._parameters(f"{name}.dense")
        # The runtime's fused operator for these three steps takes five times as long as they do apart.
        summed = self._node("Add", self._node("Add", self._product(values, weight), bias), residual)
        return self._node("LayerNormalization", summed, *self._parameters(f"{name}.LayerNorm"), epsilon=EPSILON)

    def _product(self, values: str, weight: NDArray[np.float32]) -> str:
        whole, scales = _quantised(weight, LARGEST_WEIGHT)
        step, zero = np.float32(1 / 127), np.uint8(128)
        largest = self._node("ReduceMax", self._node("Abs", values), axes=[-1])
        scaled = self._node("QuantizeLinear", self._node("Div", values, largest), step, zero)
        product = self._node("MatMulIntegerToFloat", scaled, whole.T, step, scales[:, 0], zero, domain=RUNTIME)
        return self._node("Mul", product, largest)

    def _parameters(self, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]

    def _node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """An input is the name of an earlier result, or a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(operator, names, [result := next(self._names)], **attributes))
        return result

    def _constant(self, values: Any) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(values), name := next(self._names)))
        return name


def _quantised(rows: NDArray[np.float32], largest: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers, and a column of each row's scale."""
    scales = np.maximum(rows.max(axis=1), -rows.min(axis=1)).clip(1e-9)[:, None] / np.float32(largest)
    whole = np.empty(rows.shape, np.int8)
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = slice(start, start + ROWS_AT_ONCE)
        whole[some] = np.rint(rows[some] / scales[some])
    return whole, scales
