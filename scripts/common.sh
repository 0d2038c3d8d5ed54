# shellcheck shell=bash
# Shared by the scripts beside it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${OFFSETLAB_BUILD_DIR:-$root/build}
# shellcheck disable=SC2034 # It is for the scripts.
version=$(sed -n 's/^project(OffsetLab VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")

# Qt Charts does not configure without the OpenGL package.
build_packages=(
    ccache cmake fonts-dejavu-core fonts-inter g++ libboost-dev libexpected-dev libfmt-dev libgif-dev
    liblz4-dev libqt6opengl6-dev libsnappy-dev libtomlplusplus-dev libzstd-dev ninja-build nlohmann-json3-dev pkgconf
    qt6-base-dev qt6-charts-dev qt6-qpa-plugins qt6-svg-dev zlib1g-dev
)
test_packages=(libbenchmark-dev librdkafka-dev poppler-utils)

# Newer releases have renamed some packages, and list the old name as one that the new package provides.
installed_packages() {
    # shellcheck disable=SC2016 # The fields are dpkg-query's, not the shell's.
    dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr -s ', ' '\n'
}

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "No apt-get here, so the build relies on what is installed. On Debian it needs: $*" >&2
        return
    fi
    local installed package missing=() as_root=()
    installed=$(installed_packages)
    for package in "$@"; do
        grep --quiet --line-regexp --fixed-strings "$package" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing missing packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    # One unreachable third-party source need not stop the install.
    "${as_root[@]}" apt-get update --quiet >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install --yes --quiet --no-install-recommends "${missing[@]}" >&2
}

# build "TARGET..." [CMAKE-OPTION...]. It reports on standard error, which leaves standard output to the program.
build() {
    local targets
    read -ra targets <<<"$1"
    shift
    local packages=("${build_packages[@]}")
    if [[ " $* " == *" -DBUILD_TESTING=ON "* ]]; then
        packages+=("${test_packages[@]}")
    fi
    install_missing "${packages[@]}"
    # A build folder that plain cmake has made keeps its own generator.
    if [[ ! -f $build_dir/build.ninja && ! -f $build_dir/Makefile ]] || (($# > 0)); then
        CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build_dir" "$@" >&2
    fi
    cmake --build "$build_dir" --target "${targets[@]}" --parallel "$(nproc)" >&2
}

# The linter, type checker and driver of the page's scripts.
install_browser_tools() {
    local folder=$root/tests/packages
    # Node's own packages include npm, and conflict with Debian's.
    command -v npm >/dev/null || install_missing nodejs npm
    if [[ ! $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]]; then
        npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund >&2
    fi
}
