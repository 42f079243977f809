"""What runs on Pyodide, in the reader's browser. It has NumPy, and no SciPy or pandas."""
