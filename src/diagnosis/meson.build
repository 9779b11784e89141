sources += files(
  'answers.c',
  'diagnosis.c',
  'exam.c',
  'pairing.c',
  'route.c',
  'slips.c',
  'words.c',
)
