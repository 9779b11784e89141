sources += files('list.c')

subdir('walkout')
subdir('cheerbob')
