wrapped = []
foreach name : [
  'cJSON_GetArraySize', 'cJSON_GetObjectItem', 'cJSON_ParseWithLengthOpts', 'crc32_z', 'inflate',
  'memchr', 'memcmp', 'memcpy', 'memmem', 'memmove', 'mempcpy', 'memrchr', 'memset', 'strchr',
  'strchrnul', 'strcmp', 'strcspn', 'strlen', 'strpbrk', 'strspn', 'strstr', 'u8_check',
]
  wrapped += '-Wl,--wrap=' + name
endforeach

# Without -Dmeter it is never built, but clang-tidy still learns how it is compiled.
executable(
  'test_cost',
  ['test_cost.c', 'meter.c'],
  dependencies: internals,
  link_args: wrapped,
  build_by_default: false,
)
