sources += files(
  'descendants.c',
  'diagnosis.c',
  'judge.c',
  'reference.c',
  'report.c',
  'runner.c',
  'supervisor.c',
)
