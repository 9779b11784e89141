# The real program, but for the calls that instrumentation.c steps into.
wrapped = []
foreach name : [
  'call_run',
  'cgroup_limits',
  'malloc',
  'mmap',
  'mmap64',
  'mremap',
  'MHD_add_response_header',
  'MHD_create_response_from_buffer',
]
  wrapped += '-Wl,--wrap=' + name
endforeach
instrumented = executable(
  'puzzled-instrumented',
  [main, 'instrumentation.c'],
  dependencies: internals,
  link_args: wrapped,
  build_by_default: false,
)

if run_command(python, '-c', 'import pytest, xdist, jsonschema, yaml', check: false).returncode() != 0
  test('http', python, args: skip + 'pytest, xdist, jsonschema or PyYAML is not installed')
  subdir_done()
endif

# ThreadSanitizer gets the files in which several requests, or a shutdown, meet.
tests = meson.project_source_root() / 'tests'
http_tests = [tests / 'http', tests / 'cli', tests / 'project']
if get_option('b_sanitize') == 'thread'
  http_tests = [tests / 'cli/test_commands.py']
  foreach name : ['connections', 'lifecycle', 'limits', 'memory', 'protocol', 'solving', 'workers']
    http_tests += meson.current_source_dir() / 'test_@0@.py'.format(name)
  endforeach
endif

# Many of the tests wait for a timeout, so more of them run at once than there are CPUs.
test(
  'http',
  python,
  args: ['-m', 'pytest', '--numprocesses=5', http_tests],
  env: sanitizer_options + {
    'PUZZLED_BINARY': puzzled.full_path(),
    'PUZZLED_INSTRUMENTED': instrumented.full_path(),
    'PUZZLED_HAS_JUDGE': has_judge.to_string(),
    'PUZZLED_SANITIZER': get_option('b_sanitize'),
    'PYTHONPYCACHEPREFIX': meson.current_build_dir() / 'pycache',
    'PYTHONDONTWRITEBYTECODE': '',
  },
  depends: [puzzled, instrumented],
  priority: 1,
  timeout: 1800,
)
