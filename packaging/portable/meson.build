# What scripts/build-portable adds to the binary.
executable('launcher', 'launcher.c', link_args: '-static-pie', pie: true, build_by_default: false)
shared_module('charsets', 'charsets.c', build_by_default: false)
