/* See stdafx.h. */
#include "stdafx.h"
