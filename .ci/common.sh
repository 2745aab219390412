# shellcheck shell=bash disable=SC2034
# Sourced by every stage: settings, and the helpers that they share.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

root=$PWD
work=${MIKE_CI_DIR:-$root/build-ci} # downloaded tools, and every build tree but the README's
build=$root/build                   # the tree that the README's commands make
reports=$work/reports
published_vectors=${MIKE_PUBLISHED_VECTORS:-$root/../shared/data/published-vectors.txt}
ruff_release=0.16
valgrind_release=3.27
openssl_3_releases=(3.2 3.5 3.6)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CTEST_PARALLEL_LEVEL=$CMAKE_BUILD_PARALLEL_LEVEL
mkdir -p "$reports"

fail() {
    echo "error: $*" >&2
    exit 1
}

# timed TITLE COMMAND...
timed() {
    local title=$1 start=$SECONDS
    shift
    echo "=== $title"
    "$@"
    echo "=== $title: $((SECONDS - start)) s"
}

# install_debian PACKAGE...: installs those that are missing, and starts none of their services.
install_debian() {
    local missing=() package
    for package; do
        dpkg-query -Wf '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    # shellcheck disable=SC2016
    "${as_root[@]}" bash -euc '
        policy=/usr/sbin/policy-rc.d
        if [ ! -e $policy ]; then
            trap "rm $policy" EXIT
            printf "#!/bin/sh\nexit 101\n" >$policy
            chmod +x $policy
        fi
        apt-get update -qq
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
    ' install "${missing[@]}"
}

# install_conda NAME VERSION: puts a program from conda-forge in $work/NAME-VERSION.
install_conda() {
    [[ -x $work/$1-$2/bin/$1 ]] || micromamba create -qy -p "$work/$1-$2" -c conda-forge "$1=$2"
}

# build_in DIR CMAKE-OPTION...: builds this tree with warnings as errors, showing only what goes wrong.
build_in() {
    cmake -S "$root" -B "$1" --log-level=WARNING -DMIKE_WERROR=ON "${@:2}" >/dev/null
    cmake --build "$1" >/dev/null
}

# run_tests REPORT DIR CTEST-OPTION...: the stage `skips` reads the reports.
run_tests() {
    ctest --test-dir "$2" --output-on-failure --no-tests=error "${@:3}" | tee "$reports/$1.log"
}

# on_openssl RELEASE COMMAND...: programs that need the same soname load that release's libraries.
on_openssl() {
    LD_LIBRARY_PATH=$work/openssl-$1/lib MIKE_TEST_OPENSSL=$work/openssl-$1/bin/openssl "${@:2}"
}
