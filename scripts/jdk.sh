# Finds a JDK of version 25 or later. Sourced by the other scripts.

# Sets `jdk` to $1 if that is the home of a recent JDK. Its `release` file is read because starting it would be slow.
try_jdk() {
    [ -x "$1/bin/java" ] && [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
    while IFS='="' read -r key _ version _; do
        if [ "$key" = JAVA_VERSION ] && [ "${version%%[!0-9]*}" -ge 25 ] 2>/dev/null; then
            jdk=$1
            return 0
        fi
    done <"$1/release"
    return 1
}

# Sets `jdk` from JAVA_HOME, PATH or the usual install folders, which WEFT_JDK_FOLDERS replaces.
find_jdk() {
    [ -n "${JAVA_HOME:-}" ] && try_jdk "$JAVA_HOME" && return 0
    rest=$PATH:
    while [ -n "$rest" ]; do
        if [ -x "${rest%%:*}/java" ]; then
            resolved=$(readlink -f -- "${rest%%:*}/java")
            try_jdk "${resolved%/bin/java}" && return 0
        fi
        rest=${rest#*:}
    done
    home=${HOME:-}
    rest=/usr/lib/jvm:/usr/lib64/jvm:/usr/java:/usr/local:/opt:/opt/java:$home/.jdks:$home/.sdkman/candidates/java
    rest=${WEFT_JDK_FOLDERS:-$rest:$home/.asdf/installs/java:$home/.local/share/mise/installs/java}:
    while [ -n "$rest" ]; do
        for candidate in "${rest%%:*}"/*; do
            try_jdk "$candidate" && return 0
        done
        rest=${rest#*:}
    done
    return 1
}

require_jdk() {
    find_jdk && return 0
    cat >&2 <<'TEXT'
weft: no JDK of version 25 or later was found in JAVA_HOME, on PATH or in the usual install folders.
Install one in any of these ways, and set JAVA_HOME if it goes somewhere unusual:
    sudo apt install openjdk-25-jdk-headless    (Debian 13, Ubuntu)
    sudo dnf install java-25-openjdk-devel      (Fedora)
    https://adoptium.net/temurin/releases/      (any system)
TEXT
    exit 2
}

require_maven() {
    if ! command -v mvn >/dev/null; then
        echo "weft: building needs Maven 3.8 or later (sudo apt install maven, or https://maven.apache.org)" >&2
        exit 2
    fi
}

# Runs Maven in the project at `root`, on that JDK.
maven() {
    (cd "$root" && JAVA_HOME=$jdk LC_ALL=C.UTF-8 exec mvn --batch-mode --no-transfer-progress "$@")
}
