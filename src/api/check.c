#include "api/check.h"

const struct problem_kind problem_invalid_moves = {"invalid_moves", .status = 422};
