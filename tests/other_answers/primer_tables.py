"""Right answers, reached otherwise than the worked ones."""

mean_of_chosen_wires = (0.26 + 0.27 + 0.26) / 3


def sse_of_line(x, y, a, b):
    return sum((a + b * one - other) ** 2 for one, other in zip(x, y, strict=True))


def nearest_value(values, target):
    return sorted(((value - target) ** 2, value) for value in values)[0][1]
