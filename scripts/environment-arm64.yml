# What scripts/compare-builds adds to environment.yml, to build for ARM64.
channels:
  - conda-forge
dependencies:
  - gxx_impl_linux-aarch64=14
  - sysroot_linux-aarch64=2.28
