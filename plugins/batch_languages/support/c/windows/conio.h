/* Windows has a header of this name, whose functions would wait for a keyboard that nobody sits at. */
#include "../conio.h"
