configure_file(
  output: 'version.h',
  configuration: {'PUZZLED_VERSION': '"@0@"'.format(meson.project_version())},
)

sources = files(
  'base/arena.c',
  'base/budget.c',
  'base/buffer.c',
  'base/json.c',
  'base/memory.c',
  'base/problem.c',
  'base/span.c',
  'base/text.c',
  'base/unwind.c',
  'input/body.c',
  'input/brackets.c',
  'input/decode.c',
  'input/json_items.c',
  'input/json_parse.c',
  'input/json_scan.c',
  'input/lines.c',
  'input/prose.c',
  'input/reader.c',
  'input/table.c',
  'input/tidy.c',
  'input/title.c',
  'api/call.c',
  'api/check.c',
  'api/members.c',
  'api/options.c',
  'api/solve.c',
  'generate/generate.c',
  'contest/answers.c',
  'contest/contest.c',
  'contest/diagnosis.c',
  'contest/routes.c',
  'contest/words.c',
  'puzzles/list.c',
  'puzzles/svg.c',
  'runtime/log.c',
  'runtime/machine.c',
  'runtime/pool.c',
  'http/cors.c',
  'http/daemon.c',
  'http/form.c',
  'http/headers.c',
  'http/metrics.c',
  'http/receive.c',
  'http/reply.c',
  'http/request.c',
  'http/routes.c',
  'http/server.c',
  'http/watchdog.c',
  'cli/command.c',
  'cli/io.c',
  'cli/operations.c',
  'cli/serve.c',
  'cli/settings.c',
  'judge/export.c',
)
if has_judge
  sources += files(
    'judge/attempt.c',
    'judge/class.c',
    'judge/command.c',
    'judge/findings.c',
    'judge/judge.c',
    'judge/report.c',
    'judge/sanitizers.c',
    'judge/submission.c',
    'judge/program/confinement.c',
    'judge/program/errors.c',
    'judge/program/folder.c',
    'judge/program/languages.c',
    'judge/program/processes.c',
    'judge/program/program.c',
    'judge/program/runner.c',
    'judge/program/supervisor.c',
  )
else
  sources += files('judge/absent.c')
endif
subdir('puzzles/walkout')
subdir('puzzles/cheerbob')
subdir('web')

# The program, the tests and the fuzzers all link this one library.
internals = declare_dependency(
  link_with: static_library('puzzled', sources, dependencies: libraries),
  include_directories: '.',
  dependencies: libraries,
)

main = files('main.c')
