#include "base/stop.h"

_Thread_local const atomic_bool *stop_flag;
