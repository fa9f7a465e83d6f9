# shellcheck shell=bash
# Runs the targets in fuzz/, each from seeds that are made of the tests' files.

# write_seeds TARGET FOLDER
write_seeds() {
  local kept=tests/formats/v1 count=0 file cell
  case $1 in
    text | arrow)
      while read -r file; do cp "$file" "$2/seed-$((count += 1))"; done < <(
        find tests/cases crates/*/tests -type f -size -16k -not -name '*.rs' -not -name '*.md'
      )
      ;;
    cells)
      for cell in '2016-07-04T13:20:00.5+08:00' '4/7/2016 9:05 PM' '4-Jul-16' '2016年7月4日' \
        'Jul 4, 2016' 20160704 '(1.234,50 €)' '1,234.50-' '1.5E+3' '15%'; do
        count=$((count + 1))
        printf %s "$cell" >"$2/seed-$count"
      done
      ;;
    workspace)
      { unzip -p $kept/orders.milepost milepost-workspace.json && printf '\0' &&
        unzip -p $kept/orders.milepost data/00000; } >"$2/seed"
      ;;
    settings)
      cp $kept/settings.json "$2/seed-file"
      printf %s 'as_of=2016-07-09&lag.unit=hours&year_start=4&dates.from=2016-07-02&balance.period=quarter&filters=[{"dimension":"product","values":["1"]}]&lines.selection.set={"lag":{"from":0,"to":2,"lines":"waiting"}}' >"$2/seed-link"
      ;;
    *) fail "The fuzz targets are text, cells, arrow, workspace and settings." ;;
  esac
}

# fuzz TARGET [SECONDS]
fuzz() {
  local corpus=${CARGO_TARGET_DIR:-target}/corpus/$1 features='' optimisation=3
  # Optimising the instrumented Arrow crates would take longer than the run.
  [ "$1" != arrow ] || features=columnar optimisation=1
  need_rust
  need_cargo_fuzz
  mkdir -p "$corpus"
  write_seeds "$1" "$corpus"
  # No sanitiser is needed without unsafe code, so stable Rust will do.
  CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_OPT_LEVEL=$optimisation \
    cargo fuzz run --sanitizer none --debug-assertions --features "$features" "$1" "$corpus" -- \
    -max_total_time="${2:-600}" -max_len=16384 -timeout=20 -rss_limit_mb=3000
}
