sources += files(
  'answers.c',
  'contest.c',
  'diagnosis.c',
  'routes.c',
  'words.c',
)
