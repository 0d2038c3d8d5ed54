# shellcheck shell=bash
# Shared by the scripts beside it that make a package. They run in a tree, and are named for their platform.

# shellcheck source=scripts/common.sh
source /src/scripts/common.sh

platform=$(basename "$0")
# shellcheck disable=SC2034 # It is for the scripts.
name=offsetlab-$version-$platform
# All that is left here is handed to whoever asked for the package.
packed=/work/$platform/packed
objects=/work/$platform/build
rm -rf "$packed"
mkdir -p "$packed"

# compile CMAKE [OPTION...]
compile() {
    "$1" -S /src -B "$objects" -G Ninja -DBUILD_TESTING=OFF -DOFFSETLAB_WARNINGS_AS_ERRORS=ON \
        -DOFFSETLAB_FONT_DIR=/work/typefaces "${@:2}"
    cmake --build "$objects" --parallel "$(nproc)"
}

# cross_compile [OPTION...]
cross_compile() {
    local prefix=/work/$platform/prefix
    /src/scripts/packaging/libraries "$platform"
    # Debian's Qt leaves its plugins out by default, and a static program has no other way to them.
    compile "$prefix/bin/qt-cmake" -DQT_SKIP_AUTO_PLUGIN_INCLUSION=OFF \
        -DBoost_DIR="$(echo "$prefix"/lib/*/cmake/Boost-*)" "$@"
}

# add_licences FOLDER PACKAGE... takes those of the installed packages, and of the libraries that were built from source.
add_licences() {
    local folder=$1/licences package source
    mkdir -p "$folder"
    cp /work/typefaces/*.txt "$folder"
    for source in Apache-2.0 CC0-1.0 GFDL-1.3 GPL-1 GPL-2 GPL-3 LGPL-2 LGPL-2.1 LGPL-3 MPL-2.0; do
        cp "/usr/share/common-licenses/$source" "$folder/$source.txt"
    done
    {
        cat /src/scripts/packaging/licences.txt
        for package in "${@:2}"; do
            source=$(dpkg-query --show --showformat '${source:Package} ${source:Version}' "$package")
            cp "/usr/share/doc/${package%:*}/copyright" "$folder/${source% *}.txt"
            echo "  $source"
        done | sort -u
        for source in /work/"$platform"/prefix/licences/*.txt; do
            [[ -f $source ]] || continue
            cp "$source" "$folder"
            package=$(basename "$source" .txt)
            echo "  $package $(cut -d ' ' -f 1 "/work/$platform/prefix/stamps/$package")"
        done
    } >"$folder/README.txt"
    tar --create --xz --file "$folder/offsetlab-source.tar.xz" --directory /src --owner 0 --group 0 \
        --exclude node_modules --exclude target CMakeLists.txt README.md app core docs resources scripts tests ui
}
