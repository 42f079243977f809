"""Arithmetic that a user typed, such as T^2 or 4*pi^2/slope. simpleeval does the evaluating."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from simpleeval import SimpleEval

from bestline.errors import DataError

LONGEST = 500  # characters
CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
FUNCTIONS = {  # as it is typed: its name in NumPy, and in the uncertainties package
    **{name: (name, name) for name in ("log10", "exp", "sqrt", "sin", "cos", "tan")},
    **{name: (name, name) for name in ("radians", "degrees")},
    **{f"a{name}": (f"arc{name}", f"a{name}") for name in ("sin", "cos", "tan")},
    "ln": ("log", "log"),
}
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_SIGNS = str.maketrans({"^": "**", "×": "*", "·": "*", "÷": "/", "−": "-"})
_PARTS = (ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Load, ast.Constant, *OPERATORS)


@dataclass(frozen=True)
class Formula:
    """`variables` says what each name in the `tree` of arithmetic stands for.

    The `heading` is whatever stood before an equals sign, such as "g (m/s²)".
    """

    text: str
    tree: ast.expr
    variables: dict[str, str]
    heading: str

    def function(self, uncertain: bool = False) -> Callable[[Mapping[str, Any]], Any]:
        """It takes NumPy arrays, or numbers of the uncertainties package, by what they are."""
        from uncertainties import umath

        library = umath if uncertain else np
        functions = {
            typed: getattr(library, names[uncertain]) for typed, names in FUNCTIONS.items()
        }
        evaluator = SimpleEval(OPERATORS, functions, dict(CONSTANTS))

        def evaluate(values: Mapping[str, Any]) -> Any:
            evaluator.names |= {name: values[meant] for name, meant in self.variables.items()}
            return evaluator.eval(self.text, self.tree)

        return evaluate

    def raw_angles(self) -> list[str]:
        """What goes into sin, cos or tan with nothing, such as radians or pi/180, to convert it."""
        angles = []
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("sin", "cos", "tan"):
                angle = ast.unparse(node.args[0])
                if not re.search(r"radians|pi|π|\b(180|57\.|3\.14|0\.017)", angle):
                    angles += re.findall(r"\w+", angle)
        return [self.variables[name] for name in angles if name in self.variables]

    def python(self, spell: Callable[[str], str], uncertain: bool = False) -> str:
        """The same as Python code, with `spell` to write what each variable stands for."""
        library = "umath" if uncertain else "np"
        words = {typed: f"{library}.{names[uncertain]}" for typed, names in FUNCTIONS.items()}
        words |= {"pi": "np.pi", "π": "np.pi", "e": "np.e"}
        words |= {name: spell(meant) for name, meant in self.variables.items()}
        code = re.sub(r"(?<=\d)\.0\b", "", ast.unparse(self.tree))
        return re.sub(r"\b[^\W\d]\w*", lambda word: words[word[0]], code)


def parse(text: str, known: Mapping[str, str], find: Callable[[str], str]) -> Formula:
    """`known` spellings, such as whole headings, are found first. `find` explains other names."""
    if len(text) > LONGEST:
        raise DataError(f"A formula may have up to {LONGEST} characters.")
    variables: dict[str, str] = {}
    # An equals sign inside a column's own heading, as in "T (n=3)", names nothing.
    hidden = text
    for spelling in known:
        hidden = hidden.replace(spelling, spelling.replace("=", "_"))
    equals = hidden.rfind("=")
    heading, text = text[: max(equals, 0)].strip(), text[equals + 1 :].strip()

    def stand_in(match: re.Match[str]) -> str:
        variables[name := f"_{len(variables)}"] = known[match[1] or match[2]]
        return name

    spellings = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "(?!)"
    code = re.sub(
        rf"""["'`]({spellings})["'`]|(?<![\w.])({spellings})(?![^\W²³])""", stand_in, text
    )
    code = re.sub(r"(?<=\d)(?=π)", "*", code)
    code = re.sub("[²³]", lambda power: "^" + unicodedata.normalize("NFKC", power[0]), code)
    try:
        tree = ast.parse(code.translate(_SIGNS).strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise _not_arithmetic(text) from None

    called = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    powers = [node for node in ast.walk(tree) if isinstance(getattr(node, "op", None), ast.Pow)]
    bases = [power.left for power in powers if isinstance(power, ast.BinOp)]
    for node in ast.walk(tree):
        if not isinstance(node, _PARTS) or (isinstance(node, ast.Call) and len(node.args) != 1):
            raise _not_arithmetic(text)
        if isinstance(node, ast.Constant):
            if type(node.value) not in (int, float):
                raise _not_arithmetic(text)
            node.value = float(str(node.value))  # so that 9^9^9 overflows at once
        elif node in called:
            if getattr(node, "id", "") == "log":
                raise DataError("log could be to base e or to base 10. Write ln or log10.")
            if getattr(node, "id", "") not in FUNCTIONS:
                raise _not_arithmetic(text)
        elif isinstance(node, ast.Name) and node.id == "e" and node not in bases:
            raise DataError(
                "e could be 2.718… or the charge of an electron. Write exp(1), or 1.602e-19."
            )
        elif isinstance(node, ast.Name) and node.id not in {*variables, *CONSTANTS}:
            variables[node.id] = find(node.id)
    return Formula(text, tree, variables, heading)


def _not_arithmetic(text: str) -> DataError:
    return DataError(
        f"{text!r} is neither a column nor a formula. A formula has only numbers with a decimal "
        f"point, names, + - * / ^, brackets, pi, and the functions {', '.join(FUNCTIONS)}. "
        "Write every multiplication with *."
    )
