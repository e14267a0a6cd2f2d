# shellcheck shell=bash disable=SC2154
# ./dev coverage: the fuzzers' share is that of the inputs that ./dev fuzz has kept.

need "${clang_packages[@]}" python3-pytest git
build coverage mapgraft_tests mapgraft_shared mapgraft_cli
profiles=$PWD/build/coverage/profiles
rm -rf "$profiles"

# report NAME PROGRAM
report() {
  local name=$1
  llvm-profdata merge -o "$profiles/$name.data" "$profiles/$name"-*.raw
  llvm-cov report -instr-profile "$profiles/$name.data" -ignore-filename-regex='^/usr/|(^|/)(tests|fuzz|bindings)/' \
    "$2" >"build/coverage/$name.txt" 2>/dev/null
  awk -v name="$name" '$1 == "TOTAL" { print name ": " $10 " of " $8 " lines" }' "build/coverage/$name.txt"
}

LLVM_PROFILE_FILE=$profiles/tests-%p.raw build/coverage/mapgraft_tests >/dev/null
LLVM_PROFILE_FILE=$profiles/tests-%m.raw MAPGRAFT_BUILD=$PWD/build/coverage \
  "$python" -m pytest -p no:cacheprovider -q tests/pictures >&2
report tests build/coverage/mapgraft_tests

build coverage mapgraft_fuzz
for target in $(fuzz_targets); do
  mkdir -p "build/fuzz/$target" "build/fuzz/brief/$target"
  MAPGRAFT_FUZZ=$target LLVM_PROFILE_FILE=$profiles/fuzzers-%p.raw \
    build/coverage/mapgraft_fuzz -runs=0 "build/fuzz/$target" "build/fuzz/brief/$target" 2>/dev/null
done
report fuzzers build/coverage/mapgraft_fuzz
