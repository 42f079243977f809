def measure(chance):
    """Ten standards of iron, and three waters: in range, a trace, and above the range."""
    blank, slope = chance.between(0.01, 0.09), chance.between(0.3, 0.8)
    blur = chance.between(0.006, 0.025)  # the scatter, in mg/L

    def reading(iron):
        return f"{blank + slope * (iron + chance.error(blur)):.4f}"

    standards = [f"{tenths / 10},{reading(tenths / 10)}" for tenths in range(1, 11)]
    well = chance.between(0.25, 0.9)
    tap = chance.between(0, 7) * blur
    drain = chance.between(1.5, 2.2)
    waters = [("well", well)] * 3 + [("tap", tap), ("drain", drain)]
    samples = [f"{name},{reading(iron)}" for name, iron in waters]
    return {
        "standards.csv": ["iron_mg_per_l,absorbance", *standards],
        "samples.csv": ["sample,absorbance", *samples],
    }
