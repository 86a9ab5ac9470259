"""Names for the kinds of array that pass between the layers."""

from typing import Any

from numpy.typing import NDArray

# The aliases tell a reader what an array holds; NumPy's own typing is too loose to enforce it.
Array = NDArray[Any]
Floats = NDArray[Any]
Ints = NDArray[Any]
Bools = NDArray[Any]
