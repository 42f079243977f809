"""Say what an interval or a p value does and does not mean."""

from scipy import stats

from .choosing import pick, shuffled

SLOPES = [
    ("extension against force", "mm/N"),
    ("voltage against current", "V/A"),
    ("distance against time", "m/s"),
    ("pressure against temperature", "kPa/K"),
    ("mass against volume", "g/cm³"),
]


def intervals(rng):
    what, unit = pick(rng, SLOPES)
    slope, reach = rng.integers(200, 900) / 100, 4 * rng.integers(3, 12) / 100
    opening = f"A fit of {what} gives"
    ask = pick(
        rng,
        [its_meaning, its_meaning, against_theory, with_few_points, with_more_points],
    )
    question, right, wrong = ask(rng, slope, reach, unit)
    return shuffled(rng, f"{opening} {question}", right, wrong)


def around(centre, reach):
    return f"[{centre - reach:.2f}, {centre + reach:.2f}]"


def stated(slope, reach, unit):
    return f"a 95 % confidence interval for the slope of {around(slope, reach)} {unit}."


def its_meaning(rng, slope, reach, unit):
    true = [
        (
            "Of many intervals made in this way, about 95 % hold the true slope",
            "The 95 % describes the method. This one interval either holds the truth or does not.",
        ),
        (
            "A repeat of the experiment would give a different interval",
            "The true slope stays still. The interval comes from the readings, so it moves.",
        ),
        (
            "The true slope could lie outside this interval",
            "About one such interval in twenty misses, and you cannot tell which.",
        ),
        (
            "The interval takes no account of a wrongly calibrated instrument",
            "It is made from the scatter, and a systematic error adds no scatter.",
        ),
    ]
    false = [
        (
            "About 95 % of the measured points lie inside this interval",
            "It is a range of slopes. It does not even have the unit of the points.",
        ),
        (
            "The next reading has a 95 % chance of falling in this interval",
            "It is a range of slopes, not of readings.",
        ),
        (
            "Exactly 95 % of repeated experiments would give a slope in this interval",
            "Repeats scatter about the true slope, and this interval is not centred on that.",
        ),
        (
            "The true slope is certainly inside this interval",
            "About one such interval in twenty misses.",
        ),
        (
            "A 99 % interval from the same readings would be narrower",
            "To catch the truth more often, an interval must be wider.",
        ),
        (
            "The interval shows that the relation is a straight line",
            "The interval assumes a straight line. Only the residuals can check that.",
        ),
        (
            "The interval allows for both random and systematic errors",
            "It is made from the scatter, so it knows only of random errors.",
        ),
    ]
    return (
        f"{stated(slope, reach, unit)} Which statement is true?",
        pick(rng, true),
        false,
    )


def against_theory(rng, slope, reach, unit):
    inside = rng.random() < 0.5
    theory = slope + rng.choice([-1, 1]) * reach * (0.5 if inside else 2.5)
    agree, disagree = (
        "The data are consistent with the theory",
        "The data and the theory disagree",
    )
    place = f"{theory:.2f} is {'inside' if inside else 'well outside'} the interval"
    if inside:
        right = agree, f"{place}, so chance can explain the difference."
    else:
        right = disagree, f"{place}. Doubt the theory, or look for a systematic error."
    wrong = [
        (disagree if inside else agree, f"{place}."),
        (
            "The data prove the theory",
            "Data never single out one value: an interval holds many.",
        ),
        (
            "The theory has a 95 % chance of being true"
            if inside
            else "The theory has a 5 % chance of being true",
            "The percentage belongs to the method of making intervals, not to any theory.",
        ),
    ]
    question = f"{stated(slope, reach, unit)} A theory says {theory:.2f}. What do you conclude?"
    return question, right, wrong


def with_few_points(rng, slope, reach, unit):
    n, se = pick(rng, [4, 5, 6]), reach / 2
    t = round(stats.t.ppf(0.975, n - 2), 2)
    question = (
        f"a slope of {slope:.2f} ± {se:.2f} {unit} (one standard error) from {n} points. "
        f"For {n - 2} degrees of freedom, t = {t:.2f}. What is the 95 % interval?"
    )
    right = (
        around(slope, t * se),
        f"It reaches t standard errors either side: {t:.2f} × {se:.2f}.",
    )
    wrong = [
        (
            around(slope, 1.96 * se),
            "That uses 1.96, which is right only with many points.",
        ),
        (around(slope, se), "That reaches only one standard error either side."),
        (
            around(slope, t * se / n**0.5),
            "That divides by √n. The standard error already allows for the number of points.",
        ),
    ]
    return question, right, wrong


def with_more_points(rng, slope, reach, unit):
    n, root = pick(rng, [30, 40, 50]), pick(rng, [2, 3, 4])
    question = (
        f"{stated(slope, reach, unit)} That used {n} readings. You start again, and take "
        f"{n * root**2} over the same range. About how wide will the new interval be?"
    )
    law = f"The width falls as 1/√n, and √{root**2} = {root}."
    wrong = [
        (f"1/{root**2} as wide", "The width falls more slowly than 1/n."),
        (
            "Just as wide",
            "The scatter of the points stays the same, but the slope is better known.",
        ),
        (
            f"{root} times as wide",
            "More readings make the slope better known, not worse.",
        ),
    ]
    return question, (f"1/{root} as wide", law), wrong


def p_values(rng):
    term = pick(rng, ["slope", "intercept"])
    small = rng.random() < 0.5
    p = rng.integers(1, 9) / 1000 if small else rng.integers(25, 80) / 100
    share, rest = f"{100 * p:.3g} %", f"{100 * (1 - p):.3g} %"
    true = [
        (
            f"If the true {term} were zero, {share} of experiments would give a t value at least "
            "this far from zero",
            "A p value starts by supposing that the true value is zero, and asks about the data.",
        ),
        (
            f"The 95 % interval for the {term} {'leaves out' if small else 'includes'} zero",
            "The 95 % interval leaves out zero exactly when p is below 0.05.",
        ),
        (
            f"The data are hard to explain with a true {term} of zero",
            "If it were zero, chance would rarely give a result like this one.",
        )
        if small
        else (
            f"The true {term} may be zero, or these data may be too noisy to show it",
            "A large p value means that the data cannot tell it from zero, and no more.",
        ),
    ]
    backwards = (
        "A p value supposes that it is zero. It cannot also give the chance of that."
    )
    false = [
        (
            f"Given these data, there is a {share} chance that the true {term} is zero",
            backwards,
        ),
        (
            f"Given these data, there is a {rest} chance that the true {term} is not zero",
            backwards,
        ),
        (
            f"The 95 % interval for the {term} {'includes' if small else 'leaves out'} zero",
            "The 95 % interval leaves out zero exactly when p is below 0.05.",
        ),
        (
            f"If the experiment were repeated many times, {rest} of the repeats would give the "
            f"same {term}",
            "Every repeat gives a different estimate. The standard error says how different.",
        ),
    ]
    if small:
        false += [
            (
                f"The {term} must be large enough to matter in practice",
                "With many precise readings, even a tiny value has a small p. Look at its size.",
            ),
            (
                "It proves that a change in x causes a change in y",
                "No fit can show a cause. Something else may be changing both.",
            ),
            (
                "It proves that a straight line is the right shape",
                "The p value assumes a straight line. Only the residuals can check that.",
            ),
        ]
    else:
        false += [
            (
                f"It proves that the true {term} is zero",
                "Zero fits these data, but so does every other value in the interval.",
            ),
            (
                f"The {term} must be too small to matter in practice",
                "With few or noisy readings, even a large value can have a large p.",
            ),
        ]
    what, _ = pick(rng, SLOPES)
    question = f"In a fit of {what}, the {term} has p = {p:g}. Which statement is true?"
    return shuffled(rng, question, pick(rng, true), false)
