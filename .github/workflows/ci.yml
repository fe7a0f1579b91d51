name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: .ci/run

  binary:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
          - { target: aarch64-pc-windows-msvc, runner: windows-11-arm }
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup target add "$TARGET"
      - name: Install zig
        if: runner.os == 'Linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild ziglang==0.15.2
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
      - run: npm ci --ignore-scripts
      - run: node scripts/build-target.js "$TARGET" .
      - name: Test
        if: ${{ !endsWith(matrix.target, 'musl') }}
        run: npx jest
      - name: Test on Alpine
        if: endsWith(matrix.target, 'musl')
        run: >
          docker run --rm --volume "$PWD:/src" --workdir /src node:22-alpine
          sh -c 'apk add git coreutils && npm ci --ignore-scripts && npx jest'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: changeledger.*.node
          if-no-files-found: error

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [check, binary]
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci --ignore-scripts
      - uses: actions/download-artifact@v5
        with:
          path: target/binaries
          merge-multiple: true
      - name: Pack, unless a binary is missing or the versions differ
        run: node scripts/pack.js target/binaries dist --tag "$GITHUB_REF_NAME" > target/tarballs
      - name: Publish the platform packages, and the root last
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          while read -r tarball; do
            # A rerun passes over what an interrupted run had published.
            id=$(tar -xOf "$tarball" package/package.json | jq -r '.name + "@" + .version')
            npm view "$id" version > /dev/null 2>&1 || npm publish "$tarball" --provenance --access public
          done < target/tarballs
