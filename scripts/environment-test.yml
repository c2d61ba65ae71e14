# What scripts/test and scripts/python add to environment.yml.
channels:
  - conda-forge
dependencies:
  - ffmpeg
  - gtest
  - pkg-config
  - vulkan-validation-layers=1.4
  - python=3.13
  - numpy=2
  - pycparser
  - matplotlib-base
  - pytest
