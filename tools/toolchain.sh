# shellcheck shell=bash
# Finds or installs what ./dev needs. Each need_* function leaves its tools on PATH.
# The user's own tools are used where they serve; the rest come from conda-forge into the cache.

cache=${MILEPOST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/milepost}

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null; }

# at_least FOUND WANTED
at_least() { [ "$(printf '%s\n' "$1" "$2" | sort -V | head -n 1)" = "$2" ]; }

# version_of PROGRAM: the first number that its --version prints, or 0.
version_of() { "$1" --version 2>/dev/null | grep -oE '[0-9]+(\.[0-9]+)*' | sed -n 1p || echo 0; }

# from_conda FOLDER PROGRAM ADVICE PACKAGE...: fills a folder of the cache, unless it has PROGRAM.
from_conda() {
  local prefix=$cache/$1 program=$2 advice=$3 conda
  shift 3
  [ ! -x "$prefix/bin/$program" ] || return 0
  for conda in micromamba mamba conda; do
    have "$conda" || continue
    say "Installing $* from conda-forge into $prefix"
    rm -rf "$prefix"
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge "$@" >&2 && return
    rm -rf "$prefix"
    fail "That failed. To use your own tools instead, install $advice"
  done
  fail "Please install $advice
Or install micromamba (https://mamba.readthedocs.io), and ./dev will fetch the rest."
}

need_rust() {
  local oldest
  oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  at_least "$(version_of rustc)" "$oldest" ||
    fail "Please install Rust $oldest or later (https://rustup.rs), or run: rustup update"
  cargo fetch --locked --quiet
}

need_wasm_target() {
  need_rust
  [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ] ||
    rustup target add wasm32-unknown-unknown ||
    fail "Please install Rust's wasm32-unknown-unknown target."
}

need_trunk() {
  if at_least "$(version_of trunk)" 0.21 && at_least "$(version_of wasm-opt)" 119; then return; fi
  from_conda trunk trunk "Trunk and wasm-opt:
  cargo install --locked trunk
  wasm-opt 119 or later, from https://github.com/WebAssembly/binaryen/releases or: brew install binaryen" \
    trunk binaryen
  PATH=$cache/trunk/bin:$PATH
}

# The program must be the very version of the crate.
need_wasm_bindgen() {
  local version root
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
  [ "$(version_of wasm-bindgen)" != "$version" ] || return 0
  root=$cache/wasm-bindgen-$version
  if [ ! -x "$root/bin/wasm-bindgen" ]; then
    say "Building wasm-bindgen $version into $root. This takes a few minutes, once."
    # It only ever runs for seconds, so only the crates that rewrite WebAssembly are optimised. Its
    # default features are the TLS library of a test runner that isn't built.
    local crate options=(--debug --no-default-features --config profile.dev.debug=false)
    for crate in walrus wasmparser wasm-encoder; do
      options+=(--config "profile.dev.package.$crate.opt-level=1")
    done
    cargo install wasm-bindgen-cli --version "$version" --locked --bin wasm-bindgen --root "$root" "${options[@]}"
  fi
  PATH=$root/bin:$PATH
}

need_cargo_fuzz() {
  PATH=$PATH:$cache/cargo-fuzz/bin
  have cargo-fuzz || cargo install cargo-fuzz --locked --root "$cache/cargo-fuzz"
}

# ZSTD is written in C. Apple's clang can't compile it to WebAssembly.
need_clang() {
  if have llvm-ar && [[ $(clang --print-targets 2>/dev/null) == *wasm32* ]]; then return; fi
  from_conda clang llvm-ar "clang and llvm-ar, with one of:
  sudo apt-get install clang llvm
  brew install llvm    (and put its bin folder on PATH)" clang llvm-tools
  export CC_wasm32_unknown_unknown=$cache/clang/bin/clang AR_wasm32_unknown_unknown=$cache/clang/bin/llvm-ar
}

need_node() {
  if have npm && at_least "$(version_of node)" 26; then return; fi
  from_conda node npm "Node.js 26 or later (https://nodejs.org)." 'nodejs>=26'
  PATH=$cache/node/bin:$PATH
}

need_site_tools() {
  need_wasm_target
  need_trunk
  need_wasm_bindgen
  need_clang
  need_node
}

need_npm_packages() {
  need_node
  if ! cmp -s package-lock.json node_modules/.installed; then
    npm ci --no-audit --no-fund
    cp package-lock.json node_modules/.installed
  fi
  PATH=$PWD/node_modules/.bin:$PATH
}

need_python_packages() {
  local python=python3 venv=$cache/venv
  if ! cmp -s bench/requirements.txt "$venv/installed"; then
    if ! python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      from_conda python python3 "Python 3.11 or later, with venv (sudo apt-get install python3-venv)." python=3.12
      python=$cache/python/bin/python3
    fi
    say "Installing bench/requirements.txt into $venv"
    "$python" -m venv --clear "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r bench/requirements.txt
    cp bench/requirements.txt "$venv/installed"
  fi
  PATH=$venv/bin:$PATH
}

# PySpark holds all of Spark, some 450 MB, so only its own tests install it.
need_spark() {
  need_python_packages
  local venv=$cache/venv
  if ! cmp -s tests/spark/requirements.txt "$venv/installed-spark"; then
    say "Installing tests/spark/requirements.txt into $venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r tests/spark/requirements.txt
    cp tests/spark/requirements.txt "$venv/installed-spark"
  fi
  case $(version_of "${JAVA_HOME:+$JAVA_HOME/bin/}java") in 17* | 21*) return ;; esac
  from_conda java java "Java 17 or 21 (sudo apt-get install openjdk-17-jre-headless)." openjdk=17
  export JAVA_HOME=$cache/java/lib/jvm
}

need_shellcheck() {
  ! have shellcheck || return 0
  from_conda shellcheck shellcheck "ShellCheck (sudo apt-get install shellcheck, or brew install shellcheck)." shellcheck
  PATH=$cache/shellcheck/bin:$PATH
}

# conda-forge has no Chromium. Only root, as in a container, gets Debian's without being asked.
need_chromium() {
  need_node
  if ! node tools/chromium.js >/dev/null 2>&1 && [ -z "${CHROMIUM:-}" ] && [ "$(id -u)" = 0 ] && have apt-get; then
    say "Installing Chromium with apt-get"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null
  fi
  node tools/chromium.js >/dev/null
}

need_firefox() {
  if ! have firefox-esr && ! have firefox && [ -z "${FIREFOX:-}" ] && [ "$(id -u)" = 0 ] && have apt-get; then
    say "Installing Firefox with apt-get"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq firefox-esr >/dev/null
  fi
  FIREFOX=${FIREFOX:-$(command -v firefox-esr || command -v firefox)} ||
    fail "Please install Firefox (sudo apt-get install firefox-esr), or set FIREFOX to its path."
  export FIREFOX
}
