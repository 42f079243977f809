def measure(chance):
    """Forty days of the temperature outside a house, and the gas that it burned."""
    coldest, span = chance.between(1, 5), chance.between(8, 13)  # °C
    slope, scatter = -chance.between(3, 9), chance.between(2, 5)
    heating_off = coldest + span + chance.between(4, 7)
    lines = ["outside_c,gas_kwh"]
    for _ in range(40):
        outside = round(chance.between(coldest, coldest + span), 1)
        gas = 10 + slope * (outside - heating_off) + chance.error(scatter)
        lines.append(f"{outside},{gas:.1f}")
    return {"heating.csv": lines}
