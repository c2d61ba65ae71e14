# What scripts/test adds to environment.yml.
channels:
  - conda-forge
dependencies:
  - ffmpeg
  - gtest
  - vulkan-validation-layers=1.4
