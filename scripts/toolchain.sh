# shellcheck shell=bash
# The toolchain in .env/, and builds with it. The caller sets $root to the checkout first.
# All talk goes to stderr, since stdout belongs to the program.

environment=${root:?}/.env

fail() {
    printf 'scoria: %s\n' "$*" >&2
    exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local log=$root/build/latest.log
    "$@" >"$log" 2>&1 </dev/null || {
        cat "$log" >&2
        fail "this failed: $*"
    }
}

# Runs a command while no other launcher of this checkout does.
exclusively() {
    mkdir -p "$root/build"
    (
        flock -n 9 || {
            echo "scoria: waiting for another build of this checkout" >&2
            flock 9
        }
        "$@" 9>&-
    ) 9>"$root/build/lock"
}

find_client() {
    local name
    for name in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
        if type -P "$name"; then
            return
        fi
    done
    fail "a conda client is needed, to fetch the compiler and libraries into .env/." \
        "Install micromamba (see its manual, or your package manager) or Miniforge," \
        "put it on PATH, and try again."
}

# GCC's specs hold the environment's path unquoted, so a space in it would break every link.
escape_spaces_in_specs() {
    local specs text
    for specs in "$environment"/lib/gcc/*/*/specs; do
        if [[ -f $specs && $environment == *' '* ]]; then
            text=$(cat "$specs" && echo .) # The dot keeps the last line breaks, which count.
            text=${text//"$environment"/"${environment// /\\ }"}
            printf '%s' "${text%.}" >"$specs.new"
            mv "$specs.new" "$specs"
        fi
    done
}

# Installs what these environment files list, unless .env/ has them as they are now.
install_packages() {
    local stamps=$environment/.installed file verb=install is_current=true client packages
    # An environment cannot be moved, and one that was cut off while being made is of no use.
    if [[ ! -f $stamps/root || $(<"$stamps/root") != "$root" ]]; then
        verb=create
    fi
    for file; do
        cmp -s "$root/$file" "$stamps/${file##*/}" || is_current=false
    done
    if [[ $verb == install && $is_current == true ]]; then
        return
    fi

    client=$(find_client)
    if [[ $verb == create ]]; then
        rm -rf "$environment" "$root"/build/{release,debug,clang,sanitize}
    fi
    # The three clients agree on lists of packages, but not on how to update from a file.
    mapfile -t packages < <(cd "$root" && sed -s -n '/^dependencies:/,$ s/^  - //p' "$@")
    echo "scoria: installing packages into .env/ with ${client##*/}; this can take minutes" >&2
    quietly "$client" "$verb" --yes --prefix "$environment" \
        --override-channels --channel conda-forge "${packages[@]}"
    escape_spaces_in_specs
    mkdir -p "$stamps"
    (cd "$root" && cp "$@" "$stamps")
    echo "$root" >"$stamps/root"
}

# Points the shell at the environment's tools, and away from any other environment's.
use_toolchain() {
    export PATH=$environment/bin:$PATH CMAKE_PREFIX_PATH=$environment
    export CC=$environment/bin/x86_64-conda-linux-gnu-gcc
    export CXX=$environment/bin/x86_64-conda-linux-gnu-g++
    unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS
}

# configure PRESET [NAME=VALUE]: configures build/PRESET, unless it is already so.
configure() {
    local folder=$root/build/$1 option=${2:-}
    if [[ ! -f $folder/build.ninja || $root/CMakePresets.json -nt $folder/build.ninja ]] ||
        { [[ $option ]] && ! grep -qx "${option/=/:[A-Z]*=}" "$folder/CMakeCache.txt"; }; then
        quietly cmake -S "$root" --preset "$1" ${option:+"-D$option"}
        touch "$folder/build.ninja"
    fi
}

# build PRESET TARGET: says nothing if nothing is stale, and shows progress only on a terminal.
build() {
    local line log=$root/build/latest.log jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)} shown=
    NINJA_STATUS='scoria: building %f/%t ' ninja -C "$root/build/$1" -j "$jobs" "$2" 2>&1 </dev/null |
        tee "$log" | {
        while IFS= read -r line; do
            if [[ $line != 'scoria: building '*' '@(Building|Linking)* ]]; then
                continue
            elif [[ -t 2 ]]; then
                printf '\r%s\033[K' "${line%% [BL]*}" >&2
            elif [[ ! $shown ]]; then
                echo "scoria: building" >&2
            fi
            shown=yes
        done
        [[ ! -t 2 || ! $shown ]] || printf '\r\033[K' >&2
    } || {
        grep -v '^scoria: building' "$log" >&2
        fail "the build failed"
    }
}
