name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: ${{ matrix.python }}
      - run: bash .ci/run

  native:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15, ubuntu-24.04-arm] # Windows builds with MSVC
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - run: python -m pip install ".[gym,numba]" pytest hypothesis pygame-ce
      - run: python -m pytest -m "not compiler"
      - run: cmake -S examples/c -B build/c
      - run: cmake --build build/c
      - name: 32-bit MSVC, and clang-cl
        if: runner.os == 'Windows'
        shell: bash
        run: |
          cmake -S examples/c -B build/win32 -A Win32
          cmake --build build/win32
          cmake -S examples/c -B build/clang -T ClangCL
          cmake --build build/clang

  platforms:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        part: [engine, wheels, windows, arm, workflows]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11" # the oldest wheel is tested with NumPy 1.26
      - run: sudo apt-get update && sudo apt-get install -y qemu-user libc6-arm64-cross wine wine64
      - run: >-
          "$CONDA/bin/conda" create --yes --prefix ~/mamba
          --override-channels --channel conda-forge micromamba
      - run: PATH=$PATH:~/mamba/bin bash .ci/platforms "$PART"
        env:
          PART: ${{ matrix.part }}

  slow:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - run: python -m pip install ".[test]"
      - run: pytest -m slow

  frameworks:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - run: bash .ci/frameworks

  threads:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - run: python -m pip install Cython numpy
      - run: bash .ci/threads

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - run: python -m pip install . pytest hypothesis playwright ziglang
      - run: bash .ci/web
        env:
          CHROMIUM: google-chrome # the runner has it installed
