# What it takes to build and run Scoria. ./scoria installs this into .env/.
name: scoria
channels:
  - conda-forge
dependencies:
  - gxx_linux-64=14
  - sysroot_linux-64=2.28
  - cmake=4
  - ninja
  - libhwy=1.4
  - tomlplusplus=3.3
  - nlohmann_json=3.12
  - cli11=2
  - assimp=6
  - libpng=1.6
  - zlib
