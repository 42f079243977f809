# conda env create -f environment.yml. A test keeps this in step with pyproject.toml.
name: bestline
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - chardet>=7.4.3
  - cloudpickle>=3.0
  - ipywidgets>=8.1.5
  - jinja2>=3.1.4
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - matplotlib-base>=3.9
  - numpy>=2.0
  - openpyxl>=3.1.5
  - pandas>=2.2.2
  - pygments>=2.17
  - scikit-learn>=1.5
  - scipy>=1.15
  - simpleeval>=1.0.3
  - statsmodels>=0.14.4
  - uncertainties>=3.2.2
  - xlrd>=2.0.1
  # For the tests
  - hypothesis>=6.120
  - nbval>=0.11
  - odfpy>=1.4
  - psutil>=6
  - pytest>=8.3
  - pytest-xdist>=3.6
  - xlwt>=1.3
  - pip
  - pip:
      - playwright>=1.50
      - sciform>=0.39
      - --editable .
