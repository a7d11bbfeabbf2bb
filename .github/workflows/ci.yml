name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # This job also builds for Windows, AArch64 and the browser, and compares their frames.
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 120
    env:
      CCACHE_DIR: /var/cache/ccache
      CCACHE_MAXSIZE: 1G
    steps:
      # Without git, the checkout would be a plain archive, and .ci/run needs a repository.
      # The script installs everything else itself.
      - name: Install git
        run: |
          apt-get update -qq
          apt-get install -qq --no-install-recommends bzip2 ca-certificates git zstd
          git config --global --add safe.directory '*'

      - uses: actions/checkout@v4

      # It installs Emscripten.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      # A cache cannot be overwritten, so each commit saves its own, and starts from the latest.
      - uses: actions/cache@v4
        with:
          path: ${{ env.CCACHE_DIR }}
          key: ccache-debian12-${{ github.sha }}
          restore-keys: ccache-debian12-

      - run: .ci/run
      - run: .ci/run arm64_suites windows_suites

      - name: Make the archives
        run: |
          cpack --config build/CPackConfig.cmake -G 'TGZ;DEB' -B archives
          cp build-windows/*.zip archives

      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: archives/vaquita*

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: >-
          brew install catch2 cli11 cmake dwarfutils fast_float fmt highway isa-l libpng
          libtiff ninja nlohmann-json pkgconf sdl2 xxhash
      - name: Build
        run: |
          cmake -S ports/unpackaged -B build-libraries -G Ninja && cmake --build build-libraries
          cmake --preset release -DCMAKE_PREFIX_PATH="$PWD/build-libraries"
          cmake --build --preset release
      - run: ctest --preset release --parallel 3 --label-exclude shell
      - run: cpack --config build/CPackConfig.cmake -B archives
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: archives/vaquita*

  windows:
    runs-on: windows-2022
    timeout-minutes: 60
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          install: git
          pacboy: >-
            catch:p cli11:p cmake:p fast_float:p fmt:p gcc:p highway:p isa-l:p libdwarf:p
            libpng:p libtiff:p ninja:p nlohmann-json:p pkgconf:p SDL2:p xxhash:p
      # Tests compare text files byte for byte.
      - run: git config --global core.autocrlf false
        shell: pwsh
      - uses: actions/checkout@v4
      - name: Build
        run: |
          cmake -S ports/unpackaged -B build-libraries -G Ninja && cmake --build build-libraries
          cmake --preset release -DCMAKE_PREFIX_PATH="$PWD/build-libraries" -DVAQUITA_PRECOMPILE=OFF
          cmake --build --preset release
      - run: ctest --preset release --parallel 4 --label-exclude shell

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, macos, windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --verify-tag --title "Vaquita $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
