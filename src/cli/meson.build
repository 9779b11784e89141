sources += files(
  'address.c',
  'healthcheck.c',
  'options.c',
  'serve.c',
  'solve_file.c',
  'values.c',
)
