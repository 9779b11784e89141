sources += custom_target(
  output: 'assets.c',
  input: files(
    '../../openapi.yaml',
    'index.html',
  ),
  command: [find_program('python3'), files('embed.py'), '@OUTPUT@', '@INPUT@'],
)
