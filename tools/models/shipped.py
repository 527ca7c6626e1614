"""Between a PyTorch network and its ONNX file."""

from __future__ import annotations

import copy
import io
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

# Batch norm makes a filter's length arbitrary, yet it sets how far a step turns the filter.
# Training from scratch settles near this.
FILTER_LENGTH = 1.7
HALF = ".half"


def export(net: nn.Module, example: Tensor, file: Path) -> None:
    """A network that gives maps takes images of any size; others take only `example`'s."""
    buffer = io.BytesIO()
    gives_maps = copy.deepcopy(net).eval()(example).ndim == 4
    free = {0: "count", 2: "height", 3: "width"} if gives_maps else {0: "count"}
    torch.onnx.export(
        net, (example,), buffer, input_names=["input"], output_names=["output"],
        dynamic_axes={"input": free}, opset_version=13, dynamo=False,
    )  # fmt: skip
    model = onnx.load_from_string(buffer.getvalue())
    _halve(model.graph)
    onnx.save(model, file)


def _halve(graph: onnx.GraphProto) -> None:
    """Store the weights in half precision. OpenCV carries out the casts once, as it loads."""
    for weights in graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and len(weights.dims) > 1:
            name, narrow = weights.name, numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(narrow, name + HALF))
            cast = onnx.helper.make_node("Cast", [name + HALF], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, cast)


@torch.no_grad()
def restore(net: nn.Module, file: bytes, run_batch: Callable[[], object]) -> None:
    """Load each layer as a batch reaches it, which is the order of the file's nodes.

    Export folds batch norms into their convolutions, so the batch's statistics rebuild them.
    A head that has grown keeps its first outputs; the new ones start as `net` has them.
    """
    graph = onnx.load_from_string(file).graph
    arrays = {
        array.name.removesuffix(HALF): numpy_helper.to_array(array) for array in graph.initializer
    }
    nodes = [
        [torch.tensor(arrays[key]).float() for key in node.input if key in arrays]
        for node in graph.node
        if any(key in arrays for key in node.input)
    ]
    folded: list[tuple[Tensor, Tensor]] = []

    def load(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, nn.BatchNorm2d):
            scale, bias = folded.pop()
            variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
            values = [scale * (variance + layer.eps).sqrt(), scale * mean + bias]
            layer.running_mean[:], layer.running_var[:] = mean, variance
        elif isinstance(layer, nn.BatchNorm1d):
            *values, layer.running_mean[:], layer.running_var[:] = nodes.pop(0)
        elif isinstance(layer, nn.Conv2d) and layer.bias is None:
            filters, bias = nodes.pop(0)
            scale = filters.flatten(1).norm(dim=1) / FILTER_LENGTH + 1e-9
            folded.append((scale, bias))
            values = [filters / scale[:, None, None, None]]
        elif isinstance(layer, nn.Linear) and layer.bias is None:
            values = [nodes.pop(0)[0].T]
        else:
            values = nodes.pop(0)[:2]
        for parameter, value in zip(layer.parameters(), values, strict=True):
            parameter[tuple(map(slice, value.shape))] = value

    layers = [layer for layer in net.modules() if list(layer.parameters(recurse=False))]
    hooks = [layer.register_forward_pre_hook(load) for layer in layers]
    run_batch()
    for hook in hooks:
        hook.remove()
