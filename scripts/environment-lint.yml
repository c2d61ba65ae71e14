# What scripts/lint and CI add to the other two.
channels:
  - conda-forge
dependencies:
  - clangxx=22
  - clang-tools=22
  - compiler-rt=22
  - llvm-tools=22
  - shellcheck
  - ruff
  - mypy
