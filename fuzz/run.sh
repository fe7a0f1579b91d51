#!/usr/bin/env bash
# Usage: fuzz/run.sh <trailers | report | log> [seconds]
# Needs cargo-fuzz. With no sanitizer it runs on stable Rust, and the core has no unsafe code.
set -euo pipefail
cd "$(dirname "$0")"
corpus=target/corpus/$1
mkdir -p "$corpus"

head='{"changelogVersion":1,"run":"r","commit":"c","at":"t","selection":"all","ungrouped":0,"drift":[{"token":"t","from":"","to":"","steps":2}]}'
change='{"fingerprint":"f","component":"Buttön","subjects":["a","\ud800"],"reached":2,"cause":true,"components":["b"]}'
if [[ $1 == report ]]; then
  cp ../examples/run.json "$corpus/example"
  echo '{"runVersion":1,"observations":[{"subject":"\u00e9","verdict":"new","truncated":{"regions":1e0},"unstable":{"absorbed":{}},"alone":{"reproduced":false}}]}' > "$corpus/doubts"
else
  printf 'sha date\ntext\n\nVariance-Run: v1 \1%s\1\r\n Variance-Change: v1\n\1%s\1 more\n\0' "$head" "$change" "$head" "$change" > "$corpus/commits"
fi
cargo fuzz run --fuzz-dir . --sanitizer none "$1" "$corpus" -- -max_total_time="${2:-600}" -timeout=5
