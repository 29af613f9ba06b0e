# Sourced by the other scripts. `use_env EXTRAS` makes and fills .venv when that is needed.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

use_env() {
    local stamp="$venv/installed-${1:-core}" candidate
    if [ ! -x "$venv/bin/pip" ]; then
        for candidate in ${PYTHON:-} python3 python3.13 python3.12 python3.11 python ""; do
            "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
        done
        if [ -z "$candidate" ]; then
            echo "bitknight needs Python 3.11 or later; set PYTHON to one" >&2
            exit 2
        fi
        "$candidate" -m venv "$venv"
    fi
    if ! cmp -s "$root/pyproject.toml" "$stamp"; then
        echo "Installing bitknight${1:+[$1]} into .venv ..." >&2
        "$venv/bin/python" -m pip install --quiet --editable "$root${1:+[$1]}" >&2
        cp "$root/pyproject.toml" "$stamp"
    fi
}
