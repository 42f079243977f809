"""Code that Python cannot read. The page's box has no line numbers, so the line is quoted."""

import re

ADVICE = {
    r"[−–—]": "Type the minus with your keyboard's `-`. Python cannot read a longer dash.",
    r"[“”‘’„«»]": 'Python needs straight quotes, as in `"text"`.',
    r"[×·÷²³]": "Write `*` to multiply, `/` to divide, and `**` for a power.",
    r"\d,0\d": "Write a decimal point, and no comma for thousands.",
    r"^(answer *= *)?-?[\d.]+ *[^\W\d][\w/]*$|\d *%$": "Give the number alone, with no unit.",
    r"^(Return|For|If|Else|While|Def)\b": "Python's own words begin with a small letter.",
}
INDENT = "Lines inside a `def`, `for` or `if` begin four spaces further to the right."


def unreadable(error: SyntaxError, code: str) -> str:
    number = error.lineno or 1
    line = "".join(code.splitlines()[number - 1 : number]).strip()
    advice = [text for typo, text in ADVICE.items() if re.search(typo, line.split("#")[0].strip())]
    if isinstance(error, IndentationError):
        advice = [INDENT]
    place = f"Python cannot read line {number}" + (f", `{line}`" if line else "")
    return " ".join([*advice, f"{place}. It says `{type(error).__name__}: {error.msg}`."])
