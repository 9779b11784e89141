/* Recognising unsupported file types by their magic numbers. */
#pragma once

#include "input/reader.h"

/* Refuses an image, a spreadsheet and the like, with advice on converting it. */
bool check_file_type(struct reader *reader, struct span text);
