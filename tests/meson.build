# Debian's Python packages are seen only by /usr/bin/python3.
python = find_program('/usr/bin/python3', 'python3')
skip = ['-c', 'import sys; print("SKIPPED", sys.argv[1]); sys.exit(77)']
sanitizer_options = {
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'TSAN_OPTIONS': 'halt_on_error=1',
}

subdir('unit')
subdir('http')
subdir('fuzz')
subdir('cost')

# Not built by default; listed so that clang-tidy knows how it is compiled.
executable('baseline', 'bench/baseline.c', build_by_default: false)
