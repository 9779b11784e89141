sources += files(
  'body.c',
  'brackets.c',
  'causes.c',
  'decode.c',
  'heading.c',
  'json_items.c',
  'json_parse.c',
  'lines.c',
  'reader.c',
  'table.c',
  'tidy.c',
  'title.c',
)
