# Builds and tries the wheel's module for Python 3.11, which the stable ABI does not cover.
name: meander-python-3.11
channels: [conda-forge]
dependencies:
  - python=3.11
  - numpy
  - pip
  - nanobind=2.*
  - scikit-build-core
