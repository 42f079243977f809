"""Runs in the marking kernel, so that a bare `except:` cannot swallow the order to stop."""

import ast

from IPython import get_ipython


class LetInterruptsThrough(ast.NodeTransformer):
    def visit_Try(self, node: ast.Try) -> ast.Try:
        self.generic_visit(node)
        interrupt = ast.Name("KeyboardInterrupt", ast.Load())
        node.handlers.insert(0, ast.ExceptHandler(interrupt, None, [ast.Raise()]))
        return node


get_ipython().ast_transformers.append(LetInterruptsThrough())
