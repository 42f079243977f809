def measure(chance):
    """One student's files: each has a name, and a list of lines.

    Draw whatever is random from `chance`, and from nothing else:
    `chance.between(low, high)` is even, and `chance.error(sd)` is normal.
    """
    speed, start = chance.between(0.2, 0.9), chance.between(0.05, 0.3)  # m/s, m
    lines = ["time_s,position_m"]
    for time in range(1, 11):
        position = start + speed * time + chance.error(0.01)
        lines.append(f"{time},{position:.3f}")
    return {"trolley.csv": lines}
