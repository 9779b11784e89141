/* Files of other kinds, which people send in the hope that they hold a grid. */
#pragma once

#include "input/reader.h"

/* Refuses an image, a spreadsheet and the like, with advice on converting it. */
bool check_not_foreign(struct reader *reader, struct span text);
