# shellcheck shell=bash
# Finds or fetches Node, Yarn and the project's packages. Written for Bash 3.2, which macOS ships.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
TOOLS="$ROOT/.tools"

# Standard output belongs to the command that is being set up.
say() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

has() { command -v "$1" >/dev/null 2>&1; }

# fetch_with_micromamba FOLDER PACKAGE...
fetch_with_micromamba() {
  local prefix="$TOOLS/$1"
  shift
  has micromamba || return 1
  say "Fetching $* from conda-forge into ${prefix#"$ROOT"/}"
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 && return
  rm -rf "$prefix"
  return 1
}

# Some dependencies are ES modules, which Node 22 can require from 22.12 on.
is_supported_node() {
  case "$("$1" --version 2>/dev/null)" in
    v22.1[2-9].* | v22.[2-9][0-9].* | v24.*) return 0 ;;
    *) return 1 ;;
  esac
}

ensure_node() {
  if ! is_supported_node node; then
    is_supported_node "$TOOLS/node/bin/node" || fetch_with_micromamba node nodejs=24 ||
      die "Node 22 (22.12 or later) or 24 is needed. Install it from https://nodejs.org, or install micromamba (https://mamba.readthedocs.io) and this script will fetch Node for you."
    export PATH="$TOOLS/node/bin:$PATH"
  fi
  # Native modules must be compiled against the headers of the Node that will load them.
  local prefix
  prefix=$(node -p 'path.resolve(fs.realpathSync(process.execPath), "../..")')
  if [ -f "$prefix/include/node/node.h" ]; then export npm_config_nodedir="$prefix"; fi
}

ensure_yarn() {
  local version
  version=$(sed -n 's/.*"packageManager": "yarn@\([0-9.]*\).*/\1/p' "$ROOT/package.json")
  local prefix="$TOOLS/yarn-$version"
  if [ ! -x "$prefix/node_modules/.bin/yarn" ]; then
    say "Fetching Yarn $version into ${prefix#"$ROOT"/}"
    mkdir -p "$prefix"
    npm install --silent --no-audit --no-fund --prefix "$prefix" "@yarnpkg/cli-dist@$version" >&2 ||
      die "Yarn could not be fetched. Check that npm can reach its registry."
  fi
  export PATH="$prefix/node_modules/.bin:$PATH"
}

# fingerprint PATH...: changes when a file under these paths, or Node's module ABI, does.
fingerprint() {
  (
    cd "$ROOT" || exit
    node -p process.versions.modules
    find "$@" -name node_modules -prune -o -type f ! -name '*.test.*' -exec cksum {} + | LC_ALL=C sort
  ) | cksum
}

# when_changed OUTPUT FINGERPRINT COMMAND...: runs the command unless OUTPUT was made from the same input.
when_changed() {
  local output="$ROOT/$1" wanted=$2 stamp="$TOOLS/stamps/${1//\//-}"
  shift 2
  if [ -e "$output" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then return; fi
  rm -f "$stamp"
  (cd "$ROOT" && "$@") >&2 || return
  mkdir -p "$TOOLS/stamps"
  printf '%s' "$wanted" >"$stamp"
}

# Yarn does not read .npmrc, where a company's mirror is usually set.
registry() { printf '%s' "${YARN_NPM_REGISTRY_SERVER:-$(npm config get registry --workspaces=false)}"; }

install_packages() {
  say "Installing packages (several minutes, the first time)"
  YARN_NPM_REGISTRY_SERVER=$(registry) yarn install --immutable
}

ensure_packages() {
  ensure_node
  ensure_yarn
  when_changed node_modules "$(fingerprint yarn.lock package.json)" install_packages ||
    die "The packages could not be installed; the cause is above. SQLite's driver may need python3, make and a C++ compiler."
}

build_pages() {
  say "Building the portal's pages (about a minute)"
  yarn workspace app build >"$TOOLS/build.log" 2>&1 || {
    cat "$TOOLS/build.log"
    return 1
  }
}

ensure_pages() {
  when_changed packages/app/dist \
    "$(fingerprint yarn.lock packages/app/src packages/app/public plugins/api-readiness/src plugins/api-readiness-common/src)" build_pages ||
    die "The portal's pages could not be built; the cause is above."
}

ensure_kubernetes() {
  export PATH="$PATH:$TOOLS/kubernetes/bin"
  { has kube-apiserver && has etcd && has kubectl; } ||
    fetch_with_micromamba kubernetes kubernetes-server=1.34 kubernetes-client=1.34 etcd
}

# Without Kustomize and Helm, overlays and charts are read unrendered, so a failure here is not fatal.
ensure_renderers() {
  export PATH="$PATH:$TOOLS/renderers/bin"
  { has kustomize && has helm; } ||
    fetch_with_micromamba renderers kustomize=5.8 kubernetes-helm=4.2
}

# An offline machine should not wait for the same failure at every run.
try_renderers() {
  local failed="$TOOLS/stamps/renderers-failed"
  if [ -n "$(find "$failed" -mmin -60 2>/dev/null)" ]; then return; fi
  ensure_renderers || { mkdir -p "$TOOLS/stamps" && touch "$failed"; } || true
}

# Debian keeps PostgreSQL's server programs off PATH.
has_postgres() { has initdb || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1; }

# Sets CHROMIUM_PATH, if there is a browser to be found.
has_chromium() {
  local name
  for name in "${CHROMIUM_PATH:-}" chromium chromium-browser google-chrome \
    "/Applications/Chromium.app/Contents/MacOS/Chromium" "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    if has "$name"; then
      CHROMIUM_PATH=$(command -v "$name")
      export CHROMIUM_PATH
      return
    fi
  done
  return 1
}
