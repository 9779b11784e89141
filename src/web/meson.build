# The system's PyYAML belongs to the system's Python, which may not be the first on the path.
python_with_yaml = []
foreach name : ['python3', '/usr/bin/python3']
  candidate = find_program(name, required: false)
  if candidate.found() and run_command(candidate, '-c', 'import yaml', check: false).returncode() == 0
    python_with_yaml = [candidate]
    break
  endif
endforeach
assert(python_with_yaml.length() == 1, 'The build needs Python 3 with PyYAML (python3-yaml).')

sources += custom_target(
  output: 'assets.c',
  input: files(
    '../../openapi.yaml',
    'cheerbob/board.js',
    'cheerbob/cheerbob.css',
    'cheerbob/game.js',
    'cheerbob/how.js',
    'cheerbob/play.js',
    'cheerbob/solve.js',
    'cheerbob/state.js',
    'cheerbob/tab.js',
    'cheerbob/test.js',
    'common/api.js',
    'common/clipboard.js',
    'common/dom.js',
    'common/file.js',
    'common/history.js',
    'common/icon.svg',
    'common/lesson.js',
    'common/level.js',
    'common/link.js',
    'common/page.css',
    'common/panels.css',
    'common/player.js',
    'common/problem.js',
    'common/report.js',
    'common/sight.js',
    'common/storage.js',
    'common/store.js',
    'common/tester.js',
    'common/text-source.js',
    'common/work.js',
    'docs/docs.css',
    'docs/docs.html',
    'docs/main.js',
    'docs/run.js',
    'docs/schema.js',
    'docs/spec.js',
    'index.html',
    'main.js',
    'walkout/difference.js',
    'walkout/gestures.js',
    'walkout/grid.js',
    'walkout/how.js',
    'walkout/marks.js',
    'walkout/painter.js',
    'walkout/play.js',
    'walkout/solve.js',
    'walkout/sources.js',
    'walkout/stage.js',
    'walkout/state.js',
    'walkout/strip.js',
    'walkout/tab.js',
    'walkout/tape.js',
    'walkout/test.js',
    'walkout/viewport.js',
    'walkout/walkout.css',
  ),
  command: python_with_yaml + [files('embed.py'), '@OUTPUT@', '@INPUT@'],
)
