"""Figures and explorables, so that a lesson's cells can be about its ideas.

Use it as `from bestline import show`.
"""

import lazy_loader

# Each name in __init__.pyi is imported when first used, so nobody waits for what they do not need.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
