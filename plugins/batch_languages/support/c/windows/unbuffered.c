/* On Windows a program prints to a pipe, where its lines would be held back until it ends. */
#include <stdio.h>

__attribute__((constructor)) static void print_at_once(void) { setvbuf(stdout, NULL, _IONBF, 0); }
