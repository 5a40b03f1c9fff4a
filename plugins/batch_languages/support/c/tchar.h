/* Text is narrow here. */
typedef char TCHAR, _TCHAR;
#define _T(text) text
