#pragma once

#include "input/reader.h"

/* For a text that could not be read. If it is really an image, an array file or the like, this
 * becomes the problem: what it is, and how to get a grid from it. Returns false. */
bool refuse_if_foreign(struct reader *reader, struct span text);
