visual-studio-c:
  passes: all
  saved: cp1251
  files:
    Project1/Project1.sln: Microsoft Visual Studio Solution File
    Project1/x64/Debug/Project1.log: Build succeeded
    Project1/Project1/Source.c: |
      #define _CRT_SECURE_NO_WARNINGS
      #include <stdio.h>
      #include <string.h>
      #include <locale.h>
      #include <conio.h>
      #include <Windows.h>
      @solve.c
      void main() {
          setlocale(LC_ALL, "Rus");
          SetConsoleCP(1251);
          SetConsoleOutputCP(1251);
          printf("Введите N: ");
          scanf_s("%d", &n);
          for (int i = 0; i < n; i++) scanf_s("%s", g[i], 30);
          printf("Введите количество слов: ");
          scanf_s("%d", &m);
          for (int i = 0; i < m; i++) scanf_s("%s", w[i], (unsigned)sizeof(w[i]));
          system("cls");
          if (solve(0)) for (int i = 0; i < n; i++) puts(g[i]);
          else printf("Решения нет!\n");
          _getch();
      }

menu-that-spins:
  passes: all
  files:
    main.c: |
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      @solve.c
      int main() {
          int choice, i;
          char name[50];
          system("chcp 1251 > nul");
          do {
              printf("\n1 - Vvod s klaviatury\n2 - Vvod iz faila\n3 - Vyhod\n");
              scanf("%d", &choice);
              if (choice == 3) break;
              FILE *f = stdin;
              if (choice == 2) { printf("Imya faila: "); scanf("%s", name); f = fopen(name, "r"); }
              if (!f) { printf("Nevozmozhno otkryt fail\n"); continue; }
              fscanf(f, "%d", &n);
              for (i = 0; i < n; i++) fscanf(f, "%s", g[i]);
              for (m = 0; fscanf(f, "%s", w[m]) == 1 && strcmp(w[m], "0"); m++) used[m] = 0;
              if (solve(0)) for (i = 0; i < n; i++) printf("%s\n", g[i]);
              else printf("Resheniya net\n");
          } while (1);
          system("pause");
      }

gets-and-fflush:
  passes: all
  files:
    kr.C: |
      #include <stdio.h>
      #include <string.h>
      @solve.c
      main() {
          int i, j;
          printf("Size: ");
          scanf("%d", &n);
          fflush(stdin);
          for (i = 0; i < n; i++) gets(g[i]);
          printf("Words (END to finish):\n");
          while (gets(w[m]), strcmp(w[m], "END") != 0) m++;
          if (!solve(0)) { printf("Can't solve this crossword\n"); return 1; }
          for (i = 0; i < n; i++, printf("\n")) for (j = 0; j < n; j++) printf("%3c", g[i][j] == '#' ? ' ' : g[i][j]);
      }

in-and-out-txt:
  passes: all
  files:
    main.c: |
      #include <stdio.h>
      #include <string.h>
      @solve.c
      int main(void) {
          FILE *in, *out;
          fopen_s(&in, "in.txt", "rt");
          fopen_s(&out, "out.txt", "wt");
          fscanf(in, "%d", &n);
          for (int i = 0; i < n; i++) fscanf(in, "%s", g[i]);
          while (fscanf(in, "%s", w[m]) == 1) m++;
          if (solve(0)) for (int i = 0; i < n; i++) fprintf(out, "%s\n", g[i]);
          else fprintf(out, "IMPOSSIBLE");
      }

segfaults:
  passes: []
  files:
    main.c: |
      #include <stdio.h>
      int main() { int n = 0; scanf("%d", n); printf("impossible"); }

does-not-compile:
  passes: []
  files:
    main.c: |
      int main() { int n
          return 0; }

russian-stop-word:
  passes: all
  saved: cp1251
  files:
    main.c: |
      #include <stdio.h>
      #include <string.h>
      @solve.c
      int main() {
          printf("N = ");
          scanf("%d", &n);
          for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) scanf(" %c", &g[i][j]);
          puts("Слова (конец - завершить):");
          while (scanf("%s", w[m]), strcmp(w[m], "конец")) m++;
          if (solve(0)) for (int i = 0; i < n; i++) puts(g[i]);
          else puts("Невозможно");
      }

key-for-the-menu:
  passes: all
  saved: cp866
  files:
    MENU.C: |
      #include <stdio.h>
      #include <conio.h>
      #include <string.h>
      @solve.c
      void main() {
          FILE *f = stdin;
          clrscr();
          puts("Ввод: [1] клавиатура, [2] файл");
          if (getch() == '2') f = fopen("CROSS.DAT", "r");
          fscanf(f, "%d", &n);
          for (int i = 0; i < n; i++) fscanf(f, "%s", g[i]);
          fscanf(f, "%d", &m);
          for (int i = 0; i < m; i++) fscanf(f, "%s", w[i]);
          if (solve(0)) for (int i = 0; i < n; i++) puts(g[i]);
          else puts("Решения нет");
          getch();
      }

count-in-its-file:
  passes: all
  files:
    main.c: |
      #include <stdio.h>
      #include <string.h>
      @solve.c
      int main() {
          freopen("input.txt", "r", stdin);
          freopen("output.txt", "w", stdout);
          scanf("%d", &n);
          for (int i = 0; i < n; i++) scanf("%s", g[i]);
          scanf("%d", &m);
          for (int i = 0; i < m; i++) scanf("%s", w[i]);
          if (solve(0)) for (int i = 0; i < n; i++) puts(g[i]);
          else puts("NO SOLUTION");
      }
