sources += files(
  'descendants.c',
  'diagnosis.c',
  'reference.c',
  'report.c',
  'runner.c',
  'search.c',
  'supervisor.c',
)
