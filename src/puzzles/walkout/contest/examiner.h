#pragma once

#include "diagnosis/exam.h"

extern const struct examiner walkout_examiner;
