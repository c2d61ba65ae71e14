# What scripts/test adds to environment.yml.
channels:
  - conda-forge
dependencies:
  - gtest
  - vulkan-validation-layers=1.4
