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
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    env:
      CCACHE_DIR: ${{ github.workspace }}/.tools/ccache
      CCACHE_MAXSIZE: 1G
      # Each run installs the compilers anew, so their files' times say nothing.
      CCACHE_COMPILERCHECK: content
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/cache@v4
        with:
          path: .tools/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - name: Build, test and lint
        run: .ci/run
