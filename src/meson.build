configure_file(
  output: 'version.h',
  configuration: {'PUZZLED_VERSION': '"@0@"'.format(meson.project_version())},
)

sources = []
foreach folder : ['base', 'input', 'api', 'contest', 'puzzles', 'runtime', 'web', 'http', 'judge', 'cli']
  subdir(folder)
endforeach

# The program, the tests and the fuzzers all link this one library.
internals = declare_dependency(
  link_with: static_library('puzzled', sources, dependencies: libraries),
  include_directories: '.',
  dependencies: libraries,
)

main = files('main.c')
