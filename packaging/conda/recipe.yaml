# For rattler-build. `./run package conda` runs it, and passes on the version from CMakeLists.txt.
package:
  name: meander
  version: ${{ env.get("MEANDER_VERSION") }}

source:
  path: ../..

build:
  number: 0
  script:
    env:
      MEANDER_CMAKE_OPTIONS: ${{ env.get("MEANDER_CMAKE_OPTIONS", default="") }}
    content:
      - unset CUDAARCHS  # Fewer cards than conda-forge lists serve as many; see cmake/EnableCuda.cmake.
      - >
        cmake -B build-conda -G Ninja $CMAKE_ARGS -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib
        -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 -DMEANDER_TESTS=OFF -DPython_EXECUTABLE="$PYTHON"
        -DCMAKE_INSTALL_RPATH="$PREFIX/lib" $MEANDER_CMAKE_OPTIONS
      - cmake --build build-conda --parallel "$CPU_COUNT"
      - cmake --install build-conda --strip
      - cmake --install build-conda --strip --component python --prefix "$SP_DIR"

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ compiler("cuda") }}
    - ${{ stdlib("c") }}
    - cmake
    - ninja
  host:
    - cuda-version ${{ cuda_compiler_version }}.*
    - cuda-cudart-static
    - chemfiles-lib 0.10.4  # 0.11 transposes the cell.
    - cli11
    - fast_float
    - fmt
    - gemmi
    - hdf5
    - libarchive
    - libiconv
    - libegl-devel
    - libgl-devel
    - libitk-devel 5.4.*
    - libmatio
    - libopengl-devel
    - libpng
    - libtiff
    - nanobind 2.*
    - nlohmann_json
    - openmpi
    - pugixml
    - python
    - qt6-main 6.12.*
    - tbb-devel
    - vtk 9.7.*
    - zlib-ng
  run:
    - numpy >=2.1
    - python
  ignore_run_exports:
    by_name: [cuda-cudart, cuda-version]  # The runtime is linked statically.

tests:
  - package_contents:
      bin: [meander, meander-cli]
      include: [meander.h]
      files:
        - share/applications/org.meander.Meander.desktop
        - share/icons/hicolor/scalable/apps/org.meander.Meander.svg
        - share/metainfo/org.meander.Meander.metainfo.xml
        - share/mime/packages/org.meander.Meander.xml
        - share/man/man1/meander.1
        - share/man/man1/meander-cli.1
  - requirements:
      run:
        - ${{ compiler("c") }}
        - ${{ stdlib("c") }}
        - make
        - pkg-config
    script:
      - meander --version
      - meander-cli doctor
      - >
        meander-cli analyze "$PREFIX/share/meander/samples/gold-stretch.dump.gz" --frames 0 --cutoff 3.5 --axis y
        --boundary electrodes --format json | grep '"tau_factor":2.6985'
      - python -c "import meander, numpy; assert round(meander.analyze(numpy.ones((4, 4, 4)))[0]['tau_factor'], 6) == 1"
      - cp -r "$PREFIX/share/meander/example" . && make -C example
      - example/tortuosity | grep 'staircase.*tau_geodesic 2.0000'

about:
  summary: Connectivity, conductivity and tortuosity of atomic structures and pores
  license: MIT AND LicenseRef-NVIDIA-End-User-License-Agreement
  license_file: LICENSE
