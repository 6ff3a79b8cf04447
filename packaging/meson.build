# What `meson install` adds to the binary.

custom_target(
  output: 'precedent.1',
  command: [precedent, 'manual'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
  install_tag: 'man',
)

install_data(
  'completion.bash',
  rename: 'precedent',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)

configure_file(
  input: 'precedent.service.in',
  output: 'precedent.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
  install_tag: 'systemd',
)
install_data('sysusers.conf', rename: 'precedent.conf', install_dir: 'lib/sysusers.d')

# An example, so that installing again never overwrites the operator's /etc/precedent.env.
install_data('precedent.env', install_dir: get_option('datadir') / 'doc/precedent/examples')

install_data('slurm/precedent-slurm', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')
install_data('slurm/precedent-slurm.env', install_dir: get_option('datadir') / 'doc/precedent/examples')
