/* A number costs cJSON a node and a call to strtod; a character in a string costs a byte. So cJSON
 * is given a long row of plain cells as a string of its digits. */
#pragma once

#include "input/json_parse.h"

json_fold_function fold_row;
