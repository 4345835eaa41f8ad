"""Threshold networks as plain data, and Verilog for them that owes nothing to the generator."""

import json
from itertools import pairwise


def random_network(rng, sizes, weight_range):
    """Uniform weights, with each threshold near the middle so that no neuron is idle."""
    layers = []
    for fan_in, neurons in pairwise(sizes):
        weights = [
            [rng.randint(-weight_range, weight_range) for _ in range(fan_in)]
            for _ in range(neurons)
        ]
        biases = [-(sum(row) // 2) - rng.randint(0, 1) for row in weights]
        layers.append({"weights": weights, "biases": biases})
    return network_of(layers)


def network_of(layers):
    return {
        "format": "psoann-network",
        "version": 1,
        "inputs": [f"x{i}" for i in range(len(layers[0]["weights"][0]))],
        "outputs": [f"y{k}" for k in range(len(layers[-1]["biases"]))],
        "layers": layers,
    }


def save(network, path):
    path.write_text(json.dumps(network))
    return path


def evaluate(network, bits):
    for layer in network["layers"]:
        bits = [
            int(sum(w * x for w, x in zip(row, bits, strict=True)) + bias >= 0)
            for row, bias in zip(layer["weights"], layer["biases"], strict=True)
        ]
    return bits


def module(name, network, lines):
    ports = [f"input {port}" for port in network["inputs"]]
    ports += [f"output {port}" for port in network["outputs"]]
    return "\n".join([f"module {name} ({', '.join(ports)});", *lines, "endmodule", ""])


def weighted_sum(weights, bias, signals):
    """The declaration and the expression of w.x + b, at the least width that holds it."""
    width = (sum(map(abs, weights)) + abs(bias)).bit_length() + 1

    def literal(value):
        return f"({'-' if value < 0 else ''}{width}'sd{abs(value)})"

    terms = [
        f"{literal(w)} * $signed({{1'b0, {x}}})" for w, x in zip(weights, signals, strict=True)
    ]
    return f"wire signed [{width - 1}:0]", " + ".join([*terms, literal(bias)])


def behavioural(name, network):
    """The `w * x` Verilog that one would write by hand."""
    lines, signals = [], network["inputs"]
    for i, layer in enumerate(network["layers"]):
        for j, (weights, bias) in enumerate(zip(layer["weights"], layer["biases"], strict=True)):
            kind, expression = weighted_sum(weights, bias, signals)
            lines.append(f"{kind} sum{i}_{j} = {expression};")
            lines.append(f"wire fires{i}_{j} = sum{i}_{j} >= 0;")
        signals = [f"fires{i}_{j}" for j in range(len(layer["biases"]))]
    lines += [f"assign {y} = {x};" for y, x in zip(network["outputs"], signals, strict=True)]
    return module(name, network, lines)


def truth_table(name, network):
    """Each output as a constant that the inputs index."""
    count = len(network["inputs"])
    rows = [evaluate(network, [row >> i & 1 for i in range(count)]) for row in range(2**count)]
    index = ", ".join(reversed(network["inputs"]))
    lines = []
    for k, output in enumerate(network["outputs"]):
        bits = "".join(str(row[k]) for row in reversed(rows))
        lines.append(f"wire [{len(rows) - 1}:0] table{k} = {len(rows)}'b{bits};")
        lines.append(f"assign {output} = table{k}[{{{index}}}];")
    return module(name, network, lines)
