"""The types of numbers that every layer passes about."""

from fractions import Fraction
from typing import Any

from numpy.typing import NDArray

Number = float | Fraction  # a Fraction wherever the method is exact
Array = NDArray[Any]
