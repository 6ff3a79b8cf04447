# The page's files. index.html is served at /, and each at /assets/PATH.
chart_js = '/usr/share/javascript/chart.js/chart.min.js'
if not import('fs').is_file(chart_js)
  error(
    'The web page needs Chart.js 3 at @0@. On Debian, install libjs-chart.js.'.format(chart_js),
  )
endif

page_sources = files(
  'components/buttons.js',
  'components/charts.js',
  'components/composer.js',
  'components/diagnosis.js',
  'components/facts.js',
  'components/figures.js',
  'components/filters.js',
  'components/key.js',
  'components/marked-log.js',
  'components/notice.js',
  'components/parts.js',
  'components/prose.js',
  'components/states.js',
  'components/thread-card.js',
  'components/timeline.js',
  'index.html',
  'lib/api.js',
  'lib/dom.js',
  'lib/format.js',
  'lib/links.js',
  'lib/log-files.js',
  'lib/router.js',
  'lib/rows.js',
  'lib/samples.js',
  'logo.svg',
  'main.js',
  'styles/controls.css',
  'styles/diagnose.css',
  'styles/figures.css',
  'styles/frame.css',
  'styles/panels.css',
  'styles/prose.css',
  'styles/theme.css',
  'theme.js',
  'views/diagnose.js',
  'views/failures.js',
  'views/kind.js',
  'views/kinds.js',
  'views/sources.js',
  'views/stats.js',
  'views/thread.js',
  'views/threads.js',
  chart_js,
)
page_files = custom_target(input: page_sources, output: 'page_files.c', command: embed + ['--root', meson.current_source_dir()])
