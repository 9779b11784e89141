sources += files(
  'accept.c',
  'cors.c',
  'headers.c',
  'instant.c',
  'metrics.c',
  'record.c',
  'reply.c',
  'request.c',
  'routes.c',
  'server.c',
  'watchdog.c',
)
