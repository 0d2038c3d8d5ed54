# shellcheck shell=bash
# Shared by the scripts beside it, which scripts/package runs on what it has made.

# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
# shellcheck source=scripts/packaging/trees.sh
source "$root/scripts/packaging/trees.sh"

# It is /work/trial in a tree.
trial=$cache/work/trial

# Fills $trial/cases with every scenario of the project and of OFFSETLAB_MORE_CASES, each beside the report that a build
# for this machine gives.
prepare_cases() {
    local file copy status
    build offsetlab
    rm -rf "$trial"
    mkdir -p "$trial/cases"
    while IFS= read -r -d '' file; do
        copy=$trial/cases/$(basename "$(dirname "$file")")-${file##*/}
        cp "$file" "$copy"
        status=0
        # A case whose expectation fails has a report all the same. One that is refused has none to compare.
        "$build_dir/bin/offsetlab" run "$copy" --json >"${copy%.toml}.json" 2>>"$trial/cases.log" || status=$?
        ((status <= 2))
        ((status < 2)) || rm "$copy"
    done < <(find "$root"/{resources,tests/cases,tests/fixtures} ${OFFSETLAB_MORE_CASES:+"$OFFSETLAB_MORE_CASES"} \
        -name '*.toml' -print0)
}

# compare_reports FOLDER COMMAND... where the command is the program, and FOLDER is its name for the cases.
compare_reports() {
    local file count=0
    for file in "$trial"/cases/*.toml; do
        "${@:2}" run "$1/${file##*/}" --json >"$trial/report.json" 2>"$trial/report.log" || (($? == 1))
        diff "${file%.toml}.json" "$trial/report.json"
        count=$((count + 1))
    done
    echo "$count cases gave the same report."
}

# compare_picture COMMAND... has the program draw a lesson's step, and compares that with this machine's picture.
compare_picture() {
    local arguments=(render 09-lag --step 3 -o -) difference
    install_missing imagemagick
    "$@" "${arguments[@]}" >"$trial/theirs.png"
    "$build_dir/bin/offsetlab" "${arguments[@]}" >"$trial/ours.png"
    # Versions of Qt smooth their edges differently, so it is compared in blocks.
    difference=$(convert "$trial"/{theirs,ours}.png -scale 3.125% -compose difference -composite -format '%[fx:round(100*maxima)]' info:)
    echo "The picture differs by at most $difference% in any block."
    ((difference <= 15))
}

# serve_a_real_client FOLDER COMMAND... has the program serve kcat, which writes under each codec and reads it all back
# in a group. FOLDER is the program's name for the trial's folder.
serve_a_real_client() {
    local address codec
    install_missing kcat procps
    rm -f "$trial"/{address,sent,served.toml}
    "${@:2}" serve --port 0 -o "$1/served.toml" >"$trial/address" &
    await "an address" test -s "$trial/address"
    address=$(tr -d '\r' <"$trial/address")
    for codec in gzip snappy lz4 zstd; do
        # Long enough to be worth compressing.
        printf '%s é%2000s\n' "$codec" . | tee --append "$trial/sent" | timeout 60 kcat -P -b "$address" -t trial -z "$codec"
    done
    timeout 60 kcat -q -b "$address" -G readers -X auto.offset.reset=earliest -c 4 trial | diff - "$trial/sent"
    kill -INT "$(innermost $!)"
    wait $!
    "$build_dir/bin/offsetlab" run "$trial/served.toml" | grep -E '^readers +trial +0 +4 +4 '
    echo "A real client was served, and an interrupt saved the run."
}

# innermost PROCESS is the program itself, below whatever has started it.
innermost() {
    local child
    if child=$(pgrep --newest --parent "$1"); then innermost "$child"; else echo "$1"; fi
}
