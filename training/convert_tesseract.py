"""Writes Tesseract's English network as an ONNX model: python -m training.convert_tesseract

Nothing is trained, and the LSTMs keep 8-bit weights. The network is a 3x3 convolution, 3x3 pooling, an LSTM down
each column, three LSTMs along the line and a softmax over characters.
"""

import os
import struct
from io import BytesIO
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from lexdesk.reading.ocr.bands import LINE_HEIGHT
from lexdesk.reading.ocr.network import ALPHABET, NETWORK
from lexdesk.reading.ocr.tesseract import TESSDATA

Weights = NDArray[np.float32]  # a row for each output, with its bias last

_NETWORK, _CHARACTERS, _RECODER = 17, 21, 22  # places in a traineddata file's table of contents
_HAS_LEARNING_RATES = 64
_SETTINGS = {"Input": "5i", "Convolve": "2i", "Maxpool": "2i"}


class _Component(BytesIO):
    """One part of a traineddata file."""

    def __init__(self, content: bytes, index: int) -> None:
        (offset,) = struct.unpack_from("<q", content, 4 + 8 * index)
        super().__init__(content[offset:])

    def take(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.read(struct.calcsize(f"<{layout}")))

    def sized(self, kind: str) -> tuple[Any, ...]:
        return self.take(f"{self.take('I')[0]}{kind}")

    def weights(self) -> Weights:
        _, rows, columns, _ = self.take("Biib")
        steps = np.frombuffer(self.read(rows * columns), np.int8).reshape(rows, columns)
        return np.asarray(steps * np.array(self.sized("d"))[:, None], np.float32)

    def layers(self) -> list[list[Weights]]:
        """The matrices of each layer that has any, from the input on."""
        self.take("b")
        kind = self.sized("s")[0].decode()
        _, _, flags, *_ = self.take("bb4i")
        self.sized("s")
        if kind in _SETTINGS:
            self.take(_SETTINGS[kind])
            return []
        if kind in ("Tanh", "Softmax"):
            return [[self.weights()]]
        if kind.endswith("LSTM"):
            self.take("i")
            return [[self.weights() for _ in range(4)]]
        inner = [layer for _ in range(self.take("I")[0]) for layer in self.layers()]
        if flags & _HAS_LEARNING_RATES:
            self.sized("f")
        return inner


def alphabet(content: bytes) -> str:
    """What each output stands for, from the space on. One more output, the last, is the gap between characters."""
    listing, recoder = _Component(content, _CHARACTERS), _Component(content, _RECODER)
    names = [listing.readline().split()[0].decode() for _ in range(int(listing.readline()))]
    codes = [(recoder.take("b"), recoder.sized("i"))[1][0] for _ in range(recoder.take("I")[0])]
    characters = {code: name for code, name in zip(codes, names, strict=True) if len(name) == 1}
    return " " + "".join(characters[code] for code in range(1, len(characters) + 1))


class _Graph:
    """A chain of steps, each fed by the one before."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.last = "line"

    def add(self, operator: str, *constants: NDArray[Any], output: int = 0, **attributes: Any) -> None:
        name = f"{operator}{len(self.nodes)}"
        inputs = [f"{name}_{index}" for index in range(len(constants))]
        self.constants += map(numpy_helper.from_array, constants, inputs)
        self.nodes.append(helper.make_node(operator, [self.last, *inputs], [*[""] * output, name], **attributes))
        self.last = name

    def add_lstm(self, gates: list[Weights], **attributes: Any) -> None:
        cell, entry, forget, leave = gates
        size, stacked = len(cell), np.concatenate([entry, leave, forget, cell])[None]
        biases = np.concatenate([stacked[..., -1], np.zeros_like(stacked[..., -1])], axis=1)
        self.add(
            "LSTM", stacked[..., : -size - 1], stacked[..., -size - 1 : -1], biases, hidden_size=size, **attributes
        )


def convert(content: bytes) -> onnx.ModelProto:
    [convolution], down, *along, [output] = _Component(content, _NETWORK).layers()
    graph = _Graph()
    graph.add("Conv", convolution[:, :-1].reshape(-1, 1, 3, 3).swapaxes(2, 3), convolution[:, -1], pads=[1] * 4)
    graph.add("MaxPool", kernel_shape=[3, 3], strides=[3, 3])
    graph.add("Tanh")  # the same after pooling as before it, at a ninth of the cost
    graph.add("Transpose", perm=[2, 3, 0, 1])
    graph.add("Reshape", np.array([0, -1, len(convolution)]))
    graph.add_lstm(down, output=1)
    graph.add("Reshape", np.array([-1, 1, len(down[0])]))
    for gates, direction in zip(along, ("forward", "reverse", "forward"), strict=True):
        graph.add_lstm(gates, direction=direction)
        graph.add("Squeeze", np.array([1]))
    graph.add("MatMul", output[:, :-1].T)
    graph.add("Add", output[:, -1])
    graph.add("Softmax")
    line = helper.make_tensor_value_info("line", TensorProto.FLOAT, [1, 1, LINE_HEIGHT, "width"])
    chances = helper.make_tensor_value_info(graph.last, TensorProto.FLOAT, ["step", 1, len(output)])
    body = helper.make_graph(graph.nodes, "tesseract", [line], [chances], graph.constants)
    return helper.make_model(body, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


def main() -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, when the library loads
    from onnxruntime.quantization import quantize_dynamic

    content = (TESSDATA / "eng.traineddata").read_bytes()
    quantize_dynamic(convert(content), NETWORK, op_types_to_quantize=["LSTM"], per_channel=True, reduce_range=True)
    ALPHABET.write_text(alphabet(content), encoding="utf-8")


if __name__ == "__main__":
    main()
