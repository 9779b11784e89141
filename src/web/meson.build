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
    'address.js',
    'api.js',
    'board.js',
    'bob-game.js',
    'bob-how.js',
    'bob-play.js',
    'bob-solve.js',
    'bob-test.js',
    'cheerbob.js',
    'clipboard.js',
    'difference.js',
    'docs-run.js',
    'docs-schema.js',
    'docs-spec.js',
    'docs.css',
    'docs.html',
    'docs.js',
    'dom.js',
    'gestures.js',
    'grid-sources.js',
    'grid.js',
    'icon.svg',
    'index.html',
    'lesson.js',
    'level.js',
    'link.js',
    'main.js',
    'marks.js',
    'page.css',
    'painter.js',
    'panels.css',
    'player.js',
    'problem.js',
    'puzzles.css',
    'report.js',
    'stage.js',
    'store.js',
    'strip.js',
    'tape.js',
    'tester.js',
    'text-source.js',
    'viewport.js',
    'walkout-how.js',
    'walkout-play.js',
    'walkout-solve.js',
    'walkout-test.js',
    'walkout.js',
  ),
  command: python_with_yaml + [files('embed.py'), '@OUTPUT@', '@INPUT@'],
)
