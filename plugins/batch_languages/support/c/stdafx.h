/* Visual Studio makes this header for each project, and students seldom send it. */
#include <stdio.h>
