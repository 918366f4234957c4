"""A small dense network, trained by Adam (Kingma and Ba, 2015) from gradients at its outputs."""

from itertools import pairwise

import numpy as np

from solver.runtime.arrays import Array
from solver.search.kernel.data import LAYERS

_MOMENTUM, _MEMORY = 0.9, 0.995


class Network:
    def __init__(self, name: str, random: np.random.Generator) -> None:
        self._name, self._steps = name, 0
        self.weights: dict[str, Array] = {}
        shapes = list(pairwise(LAYERS[name]))
        for depth, (inputs, outputs) in enumerate(shapes):
            size = np.sqrt(2 / inputs) if depth < len(shapes) - 1 else 0.0  # He et al., 2015
            weights, biases = self._keys(depth)
            self.weights[weights] = random.normal(0, size, (inputs, outputs)).astype(np.float32)
            self.weights[biases] = np.zeros(outputs, np.float32)
        self._means = {key: np.zeros_like(array) for key, array in self.weights.items()}
        self._squares = {key: np.zeros_like(array) for key, array in self.weights.items()}

    def _keys(self, depth: int) -> tuple[str, str]:
        return f"{self._name}_weights_{depth}", f"{self._name}_biases_{depth}"

    def gradients(self, inputs: Array, at_outputs: Array) -> dict[str, Array]:
        """Summed over the rows."""
        activations, gradients, slope = [inputs], {}, at_outputs
        for depth in range(2):
            weights, biases = map(self.weights.__getitem__, self._keys(depth))
            sums = activations[-1] @ weights
            sums += biases
            activations.append(np.maximum(sums, 0, out=sums))
        for depth in (2, 1, 0):
            weights_key, biases_key = self._keys(depth)
            gradients[weights_key] = activations[depth].T @ slope
            gradients[biases_key] = np.ones(len(slope), np.float32) @ slope
            if depth:
                slope = np.dot(slope, self.weights[weights_key].T)
                slope *= activations[depth] > 0
        return gradients

    def learn(self, inputs: Array, at_outputs: Array, rate: float) -> None:
        self._steps += 1
        rate *= (1 - _MEMORY**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        for key, gradient in self.gradients(inputs, at_outputs).items():
            mean, square = self._means[key], self._squares[key]
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _MEMORY) * (gradient**2 - square)
            self.weights[key] -= rate * mean / (np.sqrt(square) + 1e-4)
