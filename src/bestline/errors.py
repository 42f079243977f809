"""The errors that bad input raises."""

from collections.abc import Mapping


class DataError(ValueError):
    """The question cannot be answered from these data. The message says why, and what to do."""


class Question(DataError):
    """A file can be taken more than one way. Giving `option` one of the `choices` settles it."""

    def __init__(self, problem: str, option: str, choices: Mapping[str, str]) -> None:
        super().__init__(problem, option, choices)
        self.problem, self.option, self.choices = problem, option, choices

    def __str__(self) -> str:
        typed = [v if v.isdigit() and self.option == "table" else f'"{v}"' for v in self.choices]
        first, last = typed[0], typed[-1]
        ways = " or ".join(f"{self.option}={value}" for value in dict.fromkeys([first, last]))
        advice = f"Choose, as in {ways} (on the command line, --{self.option} {last})."
        listed = [
            f"  {v}  {meaning}"
            for v, meaning in zip(typed, self.choices.values(), strict=True)
            if meaning
        ]
        return "\n".join([f"{self.problem} {advice}", *listed])
