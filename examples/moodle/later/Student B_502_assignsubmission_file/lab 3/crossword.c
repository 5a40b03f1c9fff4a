/* Reads input.txt and writes output.txt. */
#include <stdio.h>
#include <string.h>

char grid[40][41], words[400][41];
int n, count, used[400];

int is_free(int r, int c) { return r >= 0 && c >= 0 && r < n && c < n && grid[r][c] != '#'; }

/* Each cell has two places: the word across that starts in it, and the word down. */
int fill(int place) {
    if (place == 2 * n * n) return 1;
    int r = place / 2 / n, c = place / 2 % n, dr = place % 2, dc = 1 - dr, length = 0;
    while (is_free(r + dr * length, c + dc * length)) length++;
    if (length < 2 || is_free(r - dr, c - dc)) return fill(place + 1);
    char before[40][41];
    memcpy(before, grid, sizeof grid);
    for (int w = 0; w < count; w++) {
        int fits = !used[w] && (int)strlen(words[w]) == length;
        for (int k = 0; fits && k < length; k++) {
            char *cell = &grid[r + dr * k][c + dc * k];
            fits = *cell == '_' || *cell == words[w][k];
            *cell = words[w][k];
        }
        if (fits) {
            used[w] = 1;
            if (fill(place + 1)) return 1;
            used[w] = 0;
        }
        memcpy(grid, before, sizeof grid);
    }
    return 0;
}

int main(void) {
    FILE *in = fopen("input.txt", "r"), *out = fopen("output.txt", "w");
    fscanf(in, "%d", &n);
    for (int r = 0; r < n; r++) fscanf(in, "%40s", grid[r]);
    while (fscanf(in, "%40s", words[count]) == 1) count++;
    if (!fill(0)) fprintf(out, "impossible\n");
    else for (int r = 0; r < n; r++) fprintf(out, "%s\n", grid[r]);
    return 0;
}
