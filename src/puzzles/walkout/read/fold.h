/* A number costs cJSON a node and a call to strtod; a character in a string costs a byte. So before
 * cJSON runs, a long row of plain cells is rewritten in place as a string of its digits:
 *
 *     [0,1,1,0,1,0,0,1]   ->   "#01101001"______      # is FOLD_MARK, _ is a space
 */
#pragma once

#include "input/json_parse.h"

json_fold_function fold_row;
