project(
  'puzzled',
  'c',
  version: '3.0.0',
  meson_version: '>= 1.0',
  default_options: [
    'c_std=c11',
    'warning_level=3',
    'buildtype=release',
    'b_pie=true',
    'b_staticpic=false',
  ],
)

add_project_arguments(
  '-D_GNU_SOURCE',
  meson.get_compiler('c').get_supported_arguments(
    '-Wconversion',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
    '-fstack-protector-strong',
    # Otherwise an edit anywhere shifts the hot loops, which changes their speed by up to a fifth.
    '-falign-functions=64',
    # Many Intel CPUs cannot cache a jump that crosses 32 bytes, which slows tight loops by a third.
    '-Wa,-mbranches-within-32B-boundaries',
  ),
  language: 'c',
)

if get_option('meter')
  add_project_arguments('-fsanitize-coverage=trace-pc', '-fno-builtin', language: 'c')
endif

libraries = [
  dependency('libmicrohttpd', version: '>= 0.9.75'),
  dependency('libcjson', version: '>= 1.7.15', include_type: 'system'),
  dependency('zlib'),
  meson.get_compiler('c').find_library('unistring', has_headers: 'unistr.h'),
  dependency('threads'),
]

seccomp = dependency('libseccomp', version: '>= 2.5', required: get_option('judge'))
has_judge = seccomp.found()
libraries += seccomp
summary('judge', has_judge, bool_yn: true)

subdir('src')

puzzled = executable('puzzled', main, dependencies: internals, install: true)

configure_file(
  input: 'deploy/puzzled.service.in',
  output: 'puzzled.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: get_option('prefix') / 'lib/systemd/system',
)

if get_option('tests')
  subdir('tests')
endif
