project(
  'precedent',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c17', 'warning_level=2', 'buildtype=release', 'b_pie=true', 'b_lto=true'],
)

cc = meson.get_compiler('c')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DPRECEDENT_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wconversion',
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    '-Wno-missing-field-initializers',
    '-fstack-protector-strong',
    '-fstack-clash-protection',
    '-fcf-protection',
  ),
  language: 'c',
)
if get_option('optimization') not in ['0', 'plain'] and get_option('b_sanitize') == 'none'
  add_project_arguments('-U_FORTIFY_SOURCE', '-D_FORTIFY_SOURCE=3', language: 'c')
endif
add_project_link_arguments('-Wl,-z,relro,-z,now,-z,noexecstack', language: 'c')

# The oldest of each that will do. Those of Debian 12 are the oldest that are tested.
minimum_versions = {
  'jansson': '2.14',
  'libarchive': '3.6',
  'libcrypto': '3.0',
  'libcmark-gfm': '0.29',
  'libcurl': '7.87',
  'libmicrohttpd': '0.9.75',
  'libpcre2-8': '10.42',
  'libpq': '15',
  'libutf8proc': '2.6',
  'libxml-2.0': '2.9.14',
  'libxxhash': '0.8.1',
  'zlib': '1.2.13',
}
libraries = {}
foreach name, version : minimum_versions
  libraries += {name: dependency(name, version: '>=' + version)}
endforeach
if not cc.has_function('arc4random_buf')
  error('The C library must be glibc 2.36 or later, for arc4random.')
endif

# Debian's interpreter comes first: it is the one that sees Debian's Python packages.
python = find_program('/usr/bin/python3', 'python3', version: '>=3.11')
# custom_target(input: FILES, output: 'NAME.c', command: embed) defines `const AssetList NAME`.
embed = [python, files('scripts/embed.py'), '@OUTPUT@', '@INPUT@']

subdir('lib')
subdir('handlers')
subdir('web')
subdir('server')

precedent = executable('precedent', server_sources, dependencies: handlers, install: true)

if get_option('b_sanitize') == 'none'
  subdir('packaging')
endif
subdir('packaging/portable')
subdir('bench')
if get_option('tests')
  subdir('tests/unit')
endif
if get_option('tests') or get_option('fuzz')
  subdir('tests/fuzz')
endif
