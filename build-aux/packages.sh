# packages.sh - Installs Debian packages, for ./bootstrap and .ci/run.
# shellcheck shell=sh

has_apt() {
    command -v apt-get > /dev/null
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_packages PACKAGE... - Does nothing if they are all there.
install_packages() {
    missing=
    for package; do
        dpkg-query -W -f '${Status}' "$package" 2> /dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing with apt-get, as root:$missing"
    as_root apt-get -qq update || echo "Going on with the package lists as they are."
    # shellcheck disable=SC2086 # one word per package
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends \
        $missing
}

# install_without_starting PACKAGE... - The same, for daemons of which the tests start their own.
# Debian starts a daemon as it is installed, unless this file forbids it.
install_without_starting() {
    policy=/usr/sbin/policy-rc.d
    if [ -e $policy ]; then
        install_packages "$@"
        return
    fi
    printf '#!/bin/sh\nexit 101\n' | as_root tee $policy > /dev/null
    as_root chmod 755 $policy
    installed=0
    install_packages "$@" || installed=$?
    as_root rm $policy
    return $installed
}
