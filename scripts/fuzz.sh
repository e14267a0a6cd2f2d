# shellcheck shell=bash disable=SC2154
# ./dev fuzz [SECONDS [TARGET...]]: what the fuzzers find new is kept in build/fuzz/.

need "${clang_packages[@]}"
build sanitize mapgraft_fuzz
limit="-runs=20000 -seed=1"
[ $# -gt 0 ] && limit="-max_total_time=$1" && shift
# shellcheck disable=SC2046
[ $# -gt 0 ] || set -- $(fuzz_targets)

fuzz_one() {
  local corpus=build/fuzz/$1 flags=() seeds=()
  # The brief run is repeatable only from the committed seeds alone.
  [[ $2 == -runs* ]] && corpus=build/fuzz/brief/$1 && rm -rf "$corpus"
  mkdir -p "$corpus"
  [ -f "fuzz/dictionaries/$1.dict" ] && flags=("-dict=fuzz/dictionaries/$1.dict")
  [ -d "fuzz/seeds/$1" ] && seeds=("fuzz/seeds/$1")
  # The entropic schedule takes over half the time of a target that reaches this much code.
  # shellcheck disable=SC2086
  if MAPGRAFT_FUZZ=$1 build/sanitize/mapgraft_fuzz $2 "${flags[@]}" -entropic=0 -max_len=2048 -timeout=60 "-artifact_prefix=build/fuzz/$1-" \
    "$corpus" "${seeds[@]}" >"build/fuzz/$1.log" 2>&1; then
    echo "fuzz $1: $(tail -n 1 "build/fuzz/$1.log")"
  else
    tail -n 60 "build/fuzz/$1.log" >&2
    return 1
  fi
}
export -f fuzz_one
printf '%s\n' "$@" | xargs -P "$cores" -I{} bash -c "fuzz_one {} '$limit'"
