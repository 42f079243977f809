"""Round and report a result."""

from decimal import Decimal

from .choosing import pick, shuffled

# What was measured, its unit, and the decimal place of the standard error's second figure.
QUANTITIES = [
    ("a stiffness", "N/m", 2),
    ("a resistance", "Ω", 1),
    ("a time constant", "s", 3),
    ("a concentration", "mg/L", 4),
    ("a speed", "m/s", 2),
    ("a density", "g/cm³", 3),
]


def reporting(rng):
    name, unit, place = pick(rng, QUANTITIES)

    def with_three_more_digits(low, high):
        more = pick(rng, [*range(110, 440), *range(560, 890)])  # never close to a tie
        return Decimal(1000 * int(rng.integers(low, high)) + more).scaleb(-place - 3)

    value, se = with_three_more_digits(1100, 9000), with_three_more_digits(11, 94)

    def written(value_places, se_places):
        return f"{value:.{value_places}f} ± {se:.{se_places}f} {unit}"

    wrong = [
        (
            written(place + 3, place + 3),
            "The last digits are noise. Round both numbers.",
        ),
        (
            written(place + 2, place),
            "The value has more decimal places than its standard error.",
        ),
        (
            written(place - 1, place),
            "The value has fewer decimal places than its standard error.",
        ),
        (
            written(place, place + 2),
            "The standard error has four significant figures. Keep two.",
        ),
        (
            written(place + 1, place + 1),
            "The standard error has three significant figures.",
        ),
        (
            written(place, place).removesuffix(f" {unit}"),
            "The rounding is right, but the unit is lost.",
        ),
    ]
    places = f"{place} decimal place{'s' * (place > 1)}"
    reason = (
        f"To two significant figures the standard error is {se:.{place}f}. "
        f"That has {places}, so the value gets {places} too."
    )
    question = (
        f"A fit gives {name} of {value} {unit}, with a standard error of {se} {unit}. "
        "By this course's rule, how do you report it?"
    )
    return shuffled(rng, question, (written(place, place), reason), wrong)
