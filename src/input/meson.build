sources += files(
  'body.c',
  'decode.c',
  'json_items.c',
  'json_parse.c',
  'lines.c',
  'reader.c',
  'table.c',
)
