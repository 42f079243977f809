"""Right answers, reached otherwise than the worked ones."""

import numpy as np
from scipy import stats

stiffness_from_one_reading = 23.3  # with g = 9.8
modulus_of_another_beam = 1.39


def spring_stiffness(mass_g, extension_cm):
    return 0.98 / stats.linregress(mass_g, extension_cm).slope


def slope_through_origin(x, y):
    return np.linalg.lstsq(x[:, None], y)[0]
