"""Units, as headings and cells write them. No unit is better than a wrong one."""

import re

# Where only a unit can stand (after a number, or in a row of units), its form is enough.
ANY = r"(?:[^\W\d]|[%‰°$£€])(?:[^\s\d.,;:()\[\]±+=]|(?<=[\^-])\d)*"
# Where a word could stand as well, as in "Force, left", it has to be one that we know.
SYMBOL = (
    r"(?:[pnµμumcdhkMG]?(?:mol|[Oo]hms?|rad|bar|Hz|Pa|eV|[gmsAVNKJWLlCFTΩ])|°[CF]?|%|min|h|ft|lbf?"
    r"|mmHg|psi|atm|pp[mb]|(?:milli|centi|kilo)?(?:second|gram|metre|meter|volt|amp|newton)s?"
    r"|[мкс]?[гмсАВНКл]|Ом)"
)
KNOWN = rf"{SYMBOL}(?:[²³]|\^-?\d)?(?:[/·]{SYMBOL}(?:[²³]|\^\d)?)?"
WRITTEN = [
    r" \(((?:[^()]|\([^()]*\))+)\)$",  # Mass (g)
    r" ?\[([^\[\]]+)\]$",  # Mass [g]
    rf"\(({KNOWN})\)$",  # Mass(g), but not V(out)
    rf"(?: / |, )({KNOWN})$",  # U / V and U, V
    rf"(?<=[^\W\d]) ?/(?!T$)({KNOWN})$",  # Mass/g, but not 1/T or p/T
    rf"(?<![Cc]hange)(?<![Ee]rror) (?:in|en) ({KNOWN})$",  # Masse in g
]
# After an underscore a short unit may be a label, as in probe_A or voltage_in, so it has to
# suit the quantity.
SUFFIXED = (
    rf"[^\W\d_]{{3,}}_((?!min$)(?=..){SYMBOL}(?:_per_{SYMBOL})?)|(?:mass|weight)_(g)|time_(s|min|h)"
    r"|voltage_(V)|current_(A)|(?:force|load)_(N)|(?:length|distance|height|deflection)_(m|in)"
)
FUNCTION = r"(?:ln|lg|log\d*|exp|sqrt|sin|cos|tan)(?: ?\([^()]*\)|_.*)"
TOLERANCE = r" *(?:±|\+/?-) *[\d.,]+ *"


def split(heading: str) -> tuple[str, str]:
    """A heading's name and its unit, which is "" if there is none to be sure of.

    >>> [split(name) for name in ("Mass/g", "Masse in g", "Mass (g ± 0.1)", "ln (x)")]
    [('Mass', 'g'), ('Masse', 'g'), ('Mass', 'g'), ('ln (x)', '')]
    """
    heading = re.sub(r" #\d+$", "", heading)  # `read` numbers a repeated heading
    if re.fullmatch(f"(?i:{FUNCTION})", heading):
        return heading, ""
    if found := re.fullmatch(SUFFIXED, heading):
        symbol = found[found.lastindex or 0]
        return heading.removesuffix(f"_{symbol}"), symbol.replace("_per_", "/")
    for form in WRITTEN:
        if found := re.search(form, heading):
            name = heading[: found.start()]
            parts = [part for part in re.split(TOLERANCE, found[1]) if part]
            return (name, parts[0].strip(" ,;")) if parts else split(name)
    return heading, ""


def unit(heading: str) -> str:
    """
    >>> [unit(name) for name in ("Mass (g)", "U / V", "extension_cm", "probe_A")]
    ['g', 'V', 'cm', '']
    """
    return split(heading)[1]


def slope_unit(x_heading: str, y_heading: str) -> str:
    """
    >>> slope_unit("Time (s)", "Speed (m/s)")
    '(m/s)/s'
    """
    x, y = unit(x_heading), unit(y_heading)
    if x and y:
        return "/".join(f"({u})" if re.search(r"[/ ·*]", u) else u for u in (y, x))
    if x:  # T^2 has a unit, though we do not know it
        return f"units of y per {x}" if re.search(r"[\^²³*/]|sqrt", y_heading) else f"per {x}"
    return f"{y} per unit of x" if y else ""


def are_units(cells: list[str]) -> bool:
    """Could these cells be a row of units? Ordinary words alone are taken for names.

    >>> are_units(["°C", "mmHg"]), are_units(["Torr", "[1]"]), are_units(["mass", "stretch"])
    (True, True, False)
    """
    form = rf"[(\[].*[)\]]|[-1]|a\.u\.|(?:1/)?{ANY}\d?(?: {ANY}\d?)?"
    words = [cell for cell in cells if re.fullmatch(r"[^\W\d][a-zà-ÿа-я ]{3,}\d?", cell)]
    unknown = [word for word in words if not re.fullmatch(KNOWN, word)]
    return (
        all(re.fullmatch(form, cell) for cell in cells)
        and len(unknown) < len(cells)
        and not {"x", "y"} & set(cells)
    )
