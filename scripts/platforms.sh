#!/usr/bin/env bash
# Builds every target that an x64 Debian machine can, and runs what it can on each runtime.
# Needs micromamba, python3, mmdebstrap and qemu-user. Its tools go under target/platforms.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$PWD/target/platforms
mkdir -p "$tools"

install() {
  local name=$1
  shift
  [[ -d $tools/$name ]] || micromamba create --quiet --yes --prefix "$tools/$name" --channel conda-forge "$@"
}

npm run setup
npm ci --ignore-scripts --prefix scripts/rehearsal
install rust rust{,-src,-std-{aarch64-unknown-linux-gnu,{x86_64,aarch64}-apple-darwin,x86_64-pc-windows-msvc}}=1.94.0
install runtimes actionlint shellcheck bun deno
[[ -d $tools/zig ]] || { python3 -m venv "$tools/zig" && "$tools/zig/bin/pip" install --quiet cargo-zigbuild ziglang==0.15.2; }
if [[ ! -d $tools/arm64 ]]; then
  mmdebstrap --quiet --variant=extract --arch=arm64 --include=nodejs trixie "$tools/arm64"
  ln -s usr/lib "$tools/arm64/lib"
fi

PATH=$tools/runtimes/bin:$PATH actionlint
"$tools/runtimes/bin/shellcheck" .ci/run scripts/*.sh fuzz/*.sh

cross() { PATH=$tools/rust/bin:$tools/zig/bin:$PATH CARGO_TARGET_DIR=$tools/build "$@"; }
for triple in {x86_64,aarch64}-{unknown-linux-gnu,apple-darwin}; do
  cross node scripts/build-target.js "$triple" .
done
# conda-forge has no standard library for these three, so it is built too.
for triple in {x86_64,aarch64}-unknown-linux-musl; do
  RUSTC_BOOTSTRAP=1 cross node scripts/build-target.js "$triple" . -Zbuild-std
done
RUSTC_BOOTSTRAP=1 cross cargo check --locked --target aarch64-pc-windows-msvc -Zbuild-std
cross cargo clippy --locked --all-targets --target x86_64-pc-windows-msvc -- -D warnings

for binary in changeledger.linux-*-gnu.node; do
  newest=$(readelf --version-info "$binary" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
  echo "$binary needs $newest"
  printf '%s\n' "$newest" GLIBC_2.17 | sort --check --version-sort
done

for version in 20 22 24 26; do
  install "node$version" "nodejs=$version"
  "$tools/node$version/bin/node" --version
  "$tools/node$version/bin/node" node_modules/jest/bin/jest.js
done
jest29=scripts/rehearsal/node_modules/jest/bin/jest.js
node $jest29

"$tools/runtimes/bin/bun" --version
"$tools/runtimes/bin/bun" scripts/smoke.mjs
"$tools/runtimes/bin/deno" --version
"$tools/runtimes/bin/deno" run --allow-all scripts/smoke.mjs

# An emulated Node cannot start another, which leaves out the test files that do.
arm64() { qemu-aarch64 -L "$tools/arm64" "$tools/arm64/usr/bin/node" "$@"; }
arm64 scripts/smoke.mjs
arm64 $jest29 --runInBand --testTimeout=600000 /{changelog,message,fingerprint,report-file,select,history}.test.js

wc --bytes changeledger.*.node
