# shellcheck shell=bash
# Debian trees that hold the compilers, so that a package does not depend on the machine that made it.

cache=${OFFSETLAB_PACKAGING_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/offsetlab/packaging}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# enter TREE COMMAND... runs with the source at /src, read-only, and with /work kept from one run to the next.
enter() {
    mkdir -p "$cache/work"
    bwrap --ro-bind "$cache/$1" / --proc /proc --dev /dev --tmpfs /tmp --die-with-parent \
        --ro-bind "${root:?}" /src --bind "$cache/work" /work --chdir /work \
        --clearenv --setenv PATH /usr/bin:/usr/sbin --setenv HOME /tmp --setenv LANG C.UTF-8 \
        --setenv CCACHE_DIR /work/ccache "${@:2}"
}

# make_tree TREE RELEASE [PACKAGE...]
make_tree() {
    local tree=$cache/$1 release=$2 packages=("${@:3}")
    install_missing bubblewrap debian-archive-keyring debootstrap
    mkdir -p "$cache"
    if [[ ! -f $tree.ready ]]; then
        as_root rm -rf --one-file-system "$tree"
        as_root debootstrap --variant=minbase "$release" "$tree"
        as_root mkdir "$tree/src" "$tree/work"
        echo "deb http://deb.debian.org/debian-security $release-security main" |
            as_root tee --append "$tree/etc/apt/sources.list" >/dev/null
        as_root sed -i 'p; s/^deb /deb-src /' "$tree/etc/apt/sources.list"
        : >"$tree.ready"
    fi
    local package missing=()
    for package in "${packages[@]}"; do
        grep --quiet --line-regexp --fixed-strings "$package" "$tree.ready" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    as_root bwrap --bind "$tree" / --proc /proc --dev /dev --setenv DEBIAN_FRONTEND noninteractive \
        sh -ec 'apt-get update --quiet; apt-get upgrade --yes --quiet
            apt-get install --yes --quiet --no-install-recommends "$@"; apt-get clean' \
        - "${missing[@]}"
    printf '%s\n' "${missing[@]}" >>"$tree.ready"
}
