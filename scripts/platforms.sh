#!/usr/bin/env bash
# Usage: scripts/platforms.sh [lint] [cross] [runtimes] [git-url] [bundlers]
# The checks that are too slow for .ci/run, on an x64 Debian machine. With no argument, all of them.
# Needs micromamba, python3, mmdebstrap and qemu-user. Its tools go under target/platforms.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=$PWD/target/platforms

install() {
  local name=$1
  shift
  [[ -d $tools/$name ]] || micromamba create --quiet --yes --prefix "$tools/$name" --channel conda-forge "$@"
}

check_lint() {
  install linters actionlint shellcheck
  PATH=$tools/linters/bin:$PATH actionlint
  "$tools/linters/bin/shellcheck" .ci/run scripts/*.sh fuzz/*.sh
}

cross() { PATH=$tools/rust/bin:$tools/zig/bin:$PATH CARGO_TARGET_DIR=$tools/build "$@"; }

check_cross() {
  install rust rust{,-src,-std-{aarch64-unknown-linux-gnu,{x86_64,aarch64}-apple-darwin,x86_64-pc-windows-msvc}}=1.94.0
  if [[ ! -d $tools/zig ]]; then
    python3 -m venv "$tools/zig"
    "$tools/zig/bin/pip" install --quiet cargo-zigbuild ziglang==0.15.2
  fi

  for triple in {x86_64,aarch64}-{unknown-linux-gnu,apple-darwin}; do
    cross node scripts/build-target.js "$triple" "$tools/binaries"
  done
  # conda-forge has no standard library for these three, so it is built too.
  for triple in {x86_64,aarch64}-unknown-linux-musl; do
    RUSTC_BOOTSTRAP=1 cross node scripts/build-target.js "$triple" "$tools/binaries" -Zbuild-std
  done
  RUSTC_BOOTSTRAP=1 cross cargo check --locked --target aarch64-pc-windows-msvc -Zbuild-std
  cross cargo clippy --locked --all-targets --target x86_64-pc-windows-msvc -- -D warnings

  for binary in "$tools"/binaries/*-gnu.node; do
    newest=$(readelf --version-info "$binary" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
    echo "${binary##*/} needs $newest"
    printf '%s\n' "$newest" GLIBC_2.17 | sort --check --version-sort
  done
  (cd "$tools/binaries" && wc --bytes -- *.node)
}

arm64() { qemu-aarch64 -L "$tools/arm64" "$tools/arm64/usr/bin/node" "$@"; }

# Runs the binaries that `cross` built last, in place of this machine's own build.
check_runtimes() (
  if [[ ! -f $tools/binaries/changeledger.linux-arm64-gnu.node ]]; then
    echo "There are no binaries to run: run the part named cross first." >&2
    exit 1
  fi
  # `npm pack` would take along a binary that stayed here.
  trap 'rm changeledger.linux-*-gnu.node && npm run build' EXIT
  cp --remove-destination "$tools"/binaries/*-gnu.node .

  for version in 20 22 24 26; do
    install "node$version" "nodejs=$version"
    "$tools/node$version/bin/node" --version
    "$tools/node$version/bin/node" node_modules/jest/bin/jest.js
  done
  jest29=scripts/rehearsal/node_modules/jest/bin/jest.js
  node $jest29

  install runtimes bun deno
  "$tools/runtimes/bin/bun" --version
  "$tools/runtimes/bin/bun" scripts/smoke.mjs
  "$tools/runtimes/bin/deno" --version
  "$tools/runtimes/bin/deno" run --allow-all scripts/smoke.mjs

  if [[ ! -d $tools/arm64 ]]; then
    mmdebstrap --quiet --variant=extract --arch=arm64 --include=nodejs trixie "$tools/arm64"
    ln -s usr/lib "$tools/arm64/lib"
  fi
  arm64 scripts/smoke.mjs
  # An emulated Node cannot start another, which leaves out the test files that do.
  arm64 $jest29 --runInBand --testTimeout=600000 /{changelog,message,fingerprint,report-file,select,history,baselines}.test.js
)

check_git-url() {
  install node24 nodejs=24
  for manager in npm@{10,11,12} pnpm@{10,latest}; do
    PATH=$tools/node24/bin:$PATH npm install --silent --prefix "$tools/$manager" "$manager"
    PATH=$tools/$manager/node_modules/.bin:$tools/node24/bin:$PATH \
      node scripts/rehearsal/git-url.js "${manager%@*}" "$tools/git-build"
  done
}

check_bundlers() {
  install node24 nodejs=24
  PATH=$tools/node24/bin:$PATH node scripts/rehearsal/bundlers.js
}

(($# > 0)) || set -- lint cross runtimes git-url bundlers
for part; do
  if ! declare -F "check_$part" >/dev/null; then
    echo "$part is not one of lint, cross, runtimes, git-url and bundlers." >&2
    exit 2
  fi
done

mkdir -p "$tools"
npm run setup
npm ci --ignore-scripts --prefix scripts/rehearsal
for part; do "check_$part"; done
