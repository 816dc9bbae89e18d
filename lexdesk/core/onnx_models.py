"""The one place that loads onnxruntime."""

import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

OnnxModel = Callable[..., NDArray[Any]]


@cache
def model(path: Path) -> OnnxModel:
    """An ONNX file as a function from its named inputs to its first output."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read once, when the library loads
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # That fused operator takes twice as long as the two that it replaces.
    session = onnxruntime.InferenceSession(
        path, options, providers=["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )

    def run(**inputs: NDArray[Any]) -> NDArray[Any]:
        output: NDArray[Any] = session.run(None, inputs)[0]
        return output

    return run
