"""Two ways to set out a question's options."""

from bestline.show.questions import Item


def pick(rng, choices):
    return list(choices)[rng.integers(len(choices))]


def diagnosis(question, truth, kinds, pictures):
    """Always the same options. `kinds` has each one's words, its sign, and what is seen here."""
    return Item(
        question,
        options=[words for words, _, _ in kinds.values()],
        right=list(kinds).index(truth),
        reasons=[
            seen if kind == truth else sign for kind, (_, sign, seen) in kinds.items()
        ],
        pictures=pictures,
    )


def shuffled(rng, question, right, wrong):
    """The right option among three of the wrong ones. Each is a pair: its words and its reason."""
    pairs = [right, *(wrong[i] for i in rng.permutation(len(wrong))[:3])]
    options, reasons = zip(
        *(pairs[i] for i in rng.permutation(len(pairs))), strict=True
    )
    return Item(question, options, options.index(right[0]), reasons)
