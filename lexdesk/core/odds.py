"""From the log odds that the models work in to the chances that answers carry."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def chances_of(log_odds: NDArray[Any]) -> NDArray[Any]:
    chances: NDArray[Any] = 1 / (1 + np.exp(-log_odds))
    return chances
