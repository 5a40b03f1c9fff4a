/* Reads input.txt and writes output.txt. Its mistake: it never looks at the letters that are already there. */
#include <stdio.h>
#include <string.h>

char grid[30][31], words[200][31];
int rows, cols, count, used[200];

int is_free(int r, int c) { return r >= 0 && c >= 0 && r < rows && c < cols && grid[r][c] != '#'; }

int place(int r, int c, int dr, int dc) {
    int length = 0;
    while (is_free(r + length * dr, c + length * dc)) length++;
    if (length < 2 || is_free(r - dr, c - dc)) return 1;
    for (int w = 0; w < count; w++)
        if (!used[w] && (int)strlen(words[w]) == length) {
            for (int i = 0; i < length; i++) grid[r + i * dr][c + i * dc] = words[w][i];
            return used[w] = 1;
        }
    return 0;
}

int main(void) {
    char line[80];
    int ok = 1;
    FILE *in = fopen("input.txt", "r"), *out = fopen("output.txt", "w");
    if (!in || !fgets(line, sizeof line, in)) return 1;
    if (sscanf(line, "%d %d", &rows, &cols) == 1) cols = rows;
    for (int r = 0; r < rows; r++) fscanf(in, "%30s", grid[r]);
    while (fscanf(in, "%30s", words[count]) == 1) count++;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) ok = ok && place(r, c, 0, 1) && place(r, c, 1, 0);
    if (!ok) fputs("impossible\n", out);
    for (int r = 0; ok && r < rows; r++) fprintf(out, "%s\n", grid[r]);
    return 0;
}
