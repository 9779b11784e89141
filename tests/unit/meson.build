cmocka = dependency('cmocka', required: false)

# ThreadSanitizer has nothing to find in a test that starts no thread, and skips those.
with_threads = ['pool', 'memory']

helpers = {
  'walkout': 'oracles.c',
  'shapes': 'oracles.c',
  'folding': '../fuzz/harness.c',
  'formats': '../fuzz/harness.c',
}

recorded_calls = custom_target(
  output: 'recorded-calls',
  command: [python, files('../release/calls.py'), '@OUTPUT@'],
  build_always_stale: true,
)

format_samples = custom_target(
  output: 'format-samples',
  command: [python, files('format_samples.py'), '@OUTPUT@'],
  depend_files: '../support/forms.py',
)
arguments = {'unwind': recorded_calls, 'formats': format_samples}

names = ['cheerbob', 'walkout', 'shapes', 'folding', 'formats', 'budget', 'unwind', 'machine', 'watchdog']
foreach name : names + with_threads
  suites = name in with_threads ? ['unit'] : ['unit', 'one-thread']
  if not cmocka.found()
    test(name, python, args: skip + 'cmocka is not installed', suite: suites)
    continue
  endif
  program = executable(
    'test_' + name,
    ['test_' + name + '.c'] + helpers.get(name, []),
    dependencies: [internals, cmocka],
    build_by_default: false,
  )
  test(name, program, args: arguments.get(name, []), env: sanitizer_options, suite: suites, timeout: 900)
endforeach
