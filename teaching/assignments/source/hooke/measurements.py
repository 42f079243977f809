def measure(chance):
    """Twelve masses on a spring, and the stiffness that its label claims."""
    label = round(chance.between(15, 60))  # N/m
    stiffness = label * chance.between(0.93, 1.07)
    mass_error = 1 + chance.error(0.01)  # shared by the whole set of masses
    unloaded, scatter = chance.between(80, 160), chance.between(0.5, 1.5)  # mm
    lines = ["mass_g,length_mm"]
    for grams in range(50, 601, 50):
        stretch = 9.81 * grams * mass_error / stiffness
        lines.append(f"{grams},{unloaded + stretch + chance.error(scatter):.1f}")
    return {"spring.csv": lines, "label.csv": ["stiffness_n_per_m", str(label)]}
