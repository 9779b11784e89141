/* Why a program's whole output is not the right one.
 *
 * First it is explained as the right answers, changed in one way. Such a slip is the cause only if
 * it accounts for all of the output. If none does, the algorithm is to blame, and any slip that was
 * seen on the way is told as well. Where another story would fit too, the sentence says "may".
 *
 *     answers.c   reads the output in each layout: bare, behind labels, on one line
 *     pairing.c   lines each reading up with the right answers; the best fit is kept
 *     slips.c     tells of labels, other lines, and answers that are missing
 *     the puzzle  tells of answers that differ: its own slips, or else the fault */
#pragma once

#include "diagnosis/exam.h"

/* Fills `exam`, whose parts live in the call's memory. The call's body is the input. Fails if that
 * is refused. */
bool diagnose(struct exam *exam, const struct examiner *examiner, struct call *call,
              struct span output);
