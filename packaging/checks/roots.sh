#!/usr/bin/env bash
# Namespaces and throw-away Debian roots, for the checks that run as root.
#
# A check runs in mount and PID namespaces of its own, so however it ends, its mounts and its
# processes end with it. Its folder is deleted from outside, where nothing was ever mounted.
#
# CHECK_CACHE names a folder that keeps the base system, the downloaded packages and the built .deb.

step() {
    printf '[%4d s] %s\n' "$SECONDS" "$*"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# isolate TASK ARGUMENT...: installs what the task of scripts/setup needs, and starts the calling script, from the top
# folder, again inside the namespaces. Sets `work` and `cache`. Only "ship", which downloads, has more than loopback.
isolate() {
    local network=(--net --uts)
    [[ $1 != ship ]] || network=()
    if [[ $$ != 1 || ! -v CHECK_WORK ]]; then
        [[ $EUID == 0 ]] || fail "this check mounts file systems, so run it as root"
        scripts/setup "$1"
        work=$(mktemp -d --tmpdir precedent-check.XXXXXX)
        trap 'rm -rf --one-file-system "$work"' EXIT
        chmod 755 "$work"
        CHECK_WORK=$work unshare "${network[@]}" --mount --pid --fork --kill-child --mount-proc "scripts/${0##*/}" "${@:2}"
        exit
    fi
    trap 'exit 130' INT TERM # the first process of a namespace ignores what it does not trap
    if ((${#network[@]})); then
        hostname localhost
        ip link set lo up
        ip address add 127.0.0.2 dev lo # with 127.0.0.1 alone, getaddrinfo tells Slurm that there is no IPv4
    fi
    work=$CHECK_WORK
    cache=$(realpath -m "${CHECK_CACHE:-$work/cache}")
    mkdir -p "$cache/archives"
}

# Runs a command, and shows its output only if it fails.
quietly() {
    "$@" >"$work/quiet.log" 2>&1 || { tail -n 60 "$work/quiet.log" >&2 && fail "$*"; }
}

debian=12 # the release that roots are made of: 12 or 13

# The mirror that this Debian 12 uses, for the suite $1.
debian_sources() {
    # shellcheck disable=SC2016 # these are apt's variables
    apt-get indextargets --format 'deb $(REPO_URI) $(CODENAME) main' 'Origin: Debian' |
        grep -E ' bookworm(-updates|-security)? ' | sed "s/ bookworm/ $1/" | sort -u
}

# Makes $cache/debian-N.tar: the required packages and apt.
make_base() {
    local suites=([12]=bookworm [13]=trixie)
    [[ ! -f $cache/debian-$debian.tar ]] || return 0
    step "Making a minimal Debian $debian"
    debian_sources "${suites[debian]}" >"$work/sources.list" || fail "apt knows no Debian 12 mirror; run apt-get update"
    quietly mmdebstrap --variant=minbase --dpkgopt=force-unsafe-io "${suites[debian]}" "$work/base.tar" \
        "$work/sources.list"
    mv "$work/base.tar" "$cache/debian-$debian.tar"
}

# make_root NAME PACKAGE...: sets `root` to a new system with those packages, and the user "user".
make_root() {
    make_base
    step "Making the $1 root, with: ${*:2}"
    root=$work/$1
    mkdir "$root"
    tar -xf "$cache/debian-$debian.tar" -C "$root"
    cp /etc/resolv.conf "$root/etc/"
    echo "127.0.0.1 localhost $HOSTNAME" >"$root/etc/hosts"
    mount --bind "$root" "$root"
    mount -o remount,bind,dev,exec,suid "$root"
    mount -t proc proc "$root/proc"
    mount -t sysfs -o ro sysfs "$root/sys"
    mount -t tmpfs shm "$root/dev/shm"
    mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
    mount --bind "$cache/archives" "$root/var/cache/apt/archives"
    quietly as root apt-get update
    install_packages "${@:2}"
    quietly as root useradd --create-home user
}

# as root|user COMMAND...: runs it in $root, from that user's home, with a bare environment.
# It pivots because the kernel denies Chromium its sandbox under chroot.
as() {
    local home=/home/$1 path=/usr/local/bin:/usr/bin:/bin
    [[ $1 != root ]] || { home=/root && path=/usr/local/sbin:/usr/sbin:/sbin:$path; }
    # shellcheck disable=SC2016 # for the inner shell
    unshare --mount sh -c 'cd "$0" && pivot_root . mnt && umount --lazy /mnt && exec "$@"' "$root" \
        /usr/bin/setpriv --reuid "$1" --regid "$1" --init-groups \
        /usr/bin/env -i -C "$home" HOME="$home" USER="$1" PATH="$path" "${@:2}"
}

install_packages() {
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d" # start nothing
    quietly as root DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
    rm "$root/usr/sbin/policy-rc.d"
}

# clone_as root|user: clones this checkout's last commit into ~/precedent, by a file:// URL.
clone_as() {
    local repository=/srv/$1.git
    quietly git -c safe.directory='*' clone --bare --no-local --single-branch . "$root$repository"
    as root chown -R "$1" "$repository"
    quietly as "$1" git clone "file://$repository" precedent
}
