sources += files(
  'log.c',
  'machine.c',
  'pool.c',
  'prometheus.c',
)
