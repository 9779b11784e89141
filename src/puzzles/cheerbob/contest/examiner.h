#pragma once

#include "diagnosis/exam.h"

extern const struct examiner cheerbob_examiner;
