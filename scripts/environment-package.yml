# What scripts/package adds to environment.yml.
channels:
  - conda-forge
dependencies:
  - rattler-build
  - patchelf
