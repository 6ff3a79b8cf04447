# The page's files. index.html is served at /, and each at /assets/PATH.
fs = import('fs')
chart_js_places = [
  '/usr/share/javascript/chart.js/chart.min.js',
  '/usr/share/nodejs/chart.js/dist/chart.min.js',
  '/usr/local/lib/node_modules/chart.js/dist/chart.min.js',
  'node_modules/chart.js/dist/chart.min.js',
]
chart_js = get_option('chart_js')
foreach place : chart_js_places
  if chart_js == '' and fs.is_file(place)
    chart_js = place
  endif
endforeach
if chart_js == ''
  warning('Chart.js 3 was not found, so the page will have tables but no charts. Set -Dchart_js=FILE.')
  chart_js = []
else
  chart_js = fs.copyfile(chart_js, 'chart.min.js')
endif

page_sources = files(
  'components/buttons.js',
  'components/chain.js',
  'components/charts.js',
  'components/composer.js',
  'components/diagnosis.js',
  'components/dialog.js',
  'components/draft.js',
  'components/facts.js',
  'components/failure-counts.js',
  'components/figures.js',
  'components/filters.js',
  'components/hand-on.js',
  'components/job-filters.js',
  'components/kept.js',
  'components/key-dialog.js',
  'components/log-section.js',
  'components/marked-log.js',
  'components/note-form.js',
  'components/notes.js',
  'components/notice.js',
  'components/pager.js',
  'components/parts.js',
  'components/paste-box.js',
  'components/precedents.js',
  'components/prose.js',
  'components/ranks.js',
  'components/states.js',
  'components/summary.js',
  'components/table.js',
  'components/thread-card.js',
  'components/timeline.js',
  'index.html',
  'lib/api.js',
  'lib/csv.js',
  'lib/dom.js',
  'lib/error-lines.js',
  'lib/files.js',
  'lib/find-kinds.js',
  'lib/format.js',
  'lib/key.js',
  'lib/links.js',
  'lib/logs.js',
  'lib/place.js',
  'lib/problems.js',
  'lib/reports.js',
  'lib/router.js',
  'lib/rows.js',
  'lib/samples.js',
  'logo.svg',
  'main.js',
  'styles/composer.css',
  'styles/controls.css',
  'styles/diagnosis.css',
  'styles/figures.css',
  'styles/frame.css',
  'styles/log.css',
  'styles/panels.css',
  'styles/prose.css',
  'styles/theme.css',
  'theme.js',
  'views/diagnose.js',
  'views/error.js',
  'views/failures.js',
  'views/host.js',
  'views/job.js',
  'views/jobs.js',
  'views/kind.js',
  'views/kinds.js',
  'views/notes.js',
  'views/sources.js',
  'views/stats.js',
  'views/thread.js',
  'views/threads.js',
)
page_files = custom_target(input: [page_sources, chart_js], output: 'page_files.c', command: embed + ['--root', meson.current_source_dir()])
