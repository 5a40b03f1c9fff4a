/* A stream has no modes here. */
#define _setmode(...) 0
