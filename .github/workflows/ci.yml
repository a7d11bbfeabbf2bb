name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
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
          apt-get install -qq --no-install-recommends ca-certificates git zstd
          git config --global --add safe.directory '*'

      - uses: actions/checkout@v4

      # A cache cannot be overwritten, so each commit saves its own, and starts from the latest.
      - uses: actions/cache@v4
        with:
          path: ${{ env.CCACHE_DIR }}
          key: ccache-debian12-${{ github.sha }}
          restore-keys: ccache-debian12-

      - run: .ci/run
