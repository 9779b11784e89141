# The real program, but for allocations that can be told to fail.
wrapped = []
foreach name : [
  'malloc',
  'mmap64',
  'mremap',
  'MHD_add_response_header',
  'MHD_create_response_from_buffer',
]
  wrapped += '-Wl,--wrap=' + name
endforeach
faulty = executable(
  'puzzled-faulty',
  [main, 'faults.c'],
  dependencies: internals,
  link_args: wrapped,
  build_by_default: false,
)

if run_command(python, '-c', 'import pytest, jsonschema, yaml', check: false).returncode() != 0
  test('http', python, args: skip + 'pytest, jsonschema or PyYAML is not installed')
  subdir_done()
endif

test(
  'http',
  python,
  args: ['-m', 'pytest', meson.current_source_dir()],
  env: sanitizer_options + {
    'PUZZLED_BINARY': puzzled.full_path(),
    'PUZZLED_FAULTY': faulty.full_path(),
    'PUZZLED_SANITIZER': get_option('b_sanitize'),
    'PYTHONDONTWRITEBYTECODE': '1',
  },
  depends: [puzzled, faulty],
  is_parallel: false,
  timeout: 1800,
)
