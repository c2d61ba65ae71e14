# For scripts/package, which sets these variables. The package holds the very build that the tests
# run, so there is nothing to compile here.
package:
  name: scoria
  version: ${{ env.get("SCORIA_VERSION") }}

build:
  script:
    env:
      CMAKE: ${{ env.get("SCORIA_CMAKE") }}
      BUILT: ${{ env.get("SCORIA_BUILD") }}
    content: '"$CMAKE" --install "$BUILT" --prefix "$PREFIX"'

requirements:
  run:
    - __glibc >=2.28
    - libgcc >=14
    - libstdcxx >=14
    - ${{ env.get("SCORIA_NEEDS") | split(";") }}

tests:
  - script: scoria run melt --duration 0.1

about:
  summary: Things that flow, melt, freeze, burn, bend, dent and break, in real time
  license: MIT
