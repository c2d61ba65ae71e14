# For scripts/package, which sets these variables and adds the libraries to the last list. The package
# holds the very build that the tests run, so there is nothing to compile here.
package:
  name: scoria
  version: ${{ env.get("SCORIA_VERSION") }}

build:
  script:
    env:
      CMAKE: ${{ env.get("SCORIA_CMAKE") }}
      BUILT: ${{ env.get("SCORIA_BUILD") }}
    content: '"$CMAKE" --install "$BUILT" --prefix "$PREFIX"'

tests:
  - script: scoria run melt --duration 0.1

about:
  summary: Things that flow, melt, freeze, burn, bend, dent and break, in real time
  license: MIT

requirements:
  run:
    - __glibc >=2.28
    - libgcc >=14
    - libstdcxx >=14
