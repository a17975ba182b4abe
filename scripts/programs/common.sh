# shellcheck shell=bash
# What the checks of real programs share. Each works in a temporary folder, with its own cache.
root=$(cd "$(dirname "$0")/.." && pwd)
maltius=${MALTIUS:-$root/target/release/maltius}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
export MALTIUS_CACHE=$work/cache

fail() {
    cat report >&2
    echo "FAILED: $*" >&2
    exit 1
}

# says PHRASE...: the last report has each of these phrases.
says() {
    for phrase; do
        grep -qF -- "$phrase" report || fail "no \`$phrase\` in the report"
    done
}

# expect STATUS PHRASE ARGUMENT...: maltius ends with this status, and its report has this phrase.
expect() {
    local wanted=$1 phrase=$2 status=0 started=$SECONDS
    shift 2
    rm -f failure*
    "$maltius" "$@" >report 2>&1 || status=$?
    [[ $status == "$wanted" ]] || fail "status $status, not $wanted, from: $*"
    says "$phrase"
    echo "ok in $((SECONDS - started)) s: ${*//$root\//}"
}

# put FILE TEXT: writes a file, making its folder. The text may hold \n.
put() {
    mkdir -p "$(dirname "$1")"
    printf '%b\n' "$2" >"$1"
}

printf '3 1\nAQE\n' >small.in
