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
  - jolt-physics=5.5.0
  - tomlplusplus=3.3
  - nlohmann_json=3.12
  - cli11=2
  - assimp=6
  - libpng=1.6
  - zlib
  - libjpeg-turbo
  - giflib=6
  - glm=1.0
  - libvulkan-loader=1.4
  - libvulkan-headers=1.4
  - vulkan-memory-allocator=3.3
  - shaderc
  - mesa-lavapipe=26
  - sdl3=3.4
  - imgui=1.92.8
