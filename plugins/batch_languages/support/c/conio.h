/* Keys come from standard input, and the screen is left as it is. */
#ifndef HABITS_CONIO_H
#define HABITS_CONIO_H
#include <stdio.h>

/* A key needs no Enter, so the line end that was typed after it goes with it. */
static inline int getch(void) {
    int key = getchar(), next;
    if (key == EOF || key == '\n') return '\r';
    if ((next = getchar()) != '\n') ungetc(next, stdin);
    return key;
}
static inline int kbhit(void) { return 1; }
#define _getch getch
#define getche getch
#define _getche getch
#define _kbhit kbhit
#define clrscr() ((void)0)
#define textcolor(colour) ((void)0)
#define textbackground(colour) ((void)0)
#define cprintf printf
#define _cprintf printf
#define putch putchar
#define _putch putchar
#endif
