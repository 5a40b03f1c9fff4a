/* A stream has no modes here. A program sets one to read and write wide letters, which a locale does as well. */
#include <locale.h>
#define _setmode(...) (setlocale(LC_CTYPE, "C.UTF-8"), 0)
