precompiled-header:
  passes: all
  saved: cp1251
  files:
    ConsoleApplication1/stdafx.h: |
      #pragma once
      #include "targetver.h"
      #include <stdio.h>
      #include <tchar.h>
    ConsoleApplication1/targetver.h: "#include <SDKDDKVer.h>"
    ConsoleApplication1/stdafx.cpp: '#include "stdafx.h"'
    ConsoleApplication1/ConsoleApplication1.cpp: |
      #include "stdafx.h"
      #include <iostream>
      #include <fstream>
      #include <vector>
      #include <windows.h>
      using namespace std;
      @solve.cpp
      int _tmain(int argc, _TCHAR* argv[]) {
          setlocale(0, "");
          HANDLE h = GetStdHandle(STD_OUTPUT_HANDLE);
          ifstream f("Текст.txt");
          if (!f) { cout << "Невозможно открыть файл"; system("pause"); return 1; }
          int n; f >> n;
          vector<string> g(n), words;
          for (auto& s : g) f >> s;
          for (string s; f >> s;) words.push_back(s);
          if (!solve(g, words)) cout << "Кроссворд составить нельзя" << endl;
          else for (auto& s : g) {
              for (char c : s) { SetConsoleTextAttribute(h, c == '#' ? 8 : 10); cout << c << ' '; }
              cout << endl;
          }
          system("pause");
      }

wide-strings:
  passes: all
  saved: utf-8-sig
  files:
    main.cpp: |
      #include <iostream>
      #include <string>
      #include <vector>
      #include <io.h>
      #include <fcntl.h>
      using namespace std;
      @solve.cpp
      int main() {
          _setmode(_fileno(stdout), _O_U16TEXT);
          _setmode(_fileno(stdin), _O_U16TEXT);
          int n, m;
          wcout << L"Введите размер: "; wcin >> n;
          vector<wstring> g(n);
          for (auto& s : g) wcin >> s;
          wcout << L"Число слов: "; wcin >> m;
          vector<wstring> words(m);
          for (auto& s : words) wcin >> s;
          if (solve(g, words)) for (auto& s : g) wcout << s << endl;
          else wcout << L"Нет решения" << endl;
      }

clion-project:
  passes: all
  files:
    untitled/CMakeLists.txt: add_executable(untitled main.cpp)
    untitled/cmake-build-debug/CMakeFiles/3.26/CompilerIdCXX/CMakeCXXCompilerId.cpp: int main() { return 0; }
    untitled/Solver.h: |
      #include <vector>
      using namespace std;
      @solve.cpp
    untitled/main.cpp: |
      #include <iostream>
      #include <fstream>
      #include "solver.h"
      int main() {
          ifstream in("../input.txt");
          int n; in >> n;
          vector<string> g(n), words;
          for (auto& s : g) in >> s;
          for (string s; in >> s;) words.push_back(s);
          if (solve(g, words)) for (auto& s : g) cout << s << "\n";
          else cout << "Решение невозможно\n";
      }

repeats-until-n:
  passes: all
  saved: cp1251
  files:
    Исходный код.cpp: |
      #include <iostream>
      #include <string>
      #include <vector>
      using namespace std;
      @solve.cpp
      int main() {
          setlocale(LC_ALL, "Russian");
          char again = 'y';
          while (again != 'n') {
              int n = 0, m = 0;
              cout << "Размер: "; cin >> n;
              vector<string> g(n);
              for (auto& s : g) cin >> s;
              cout << "Количество слов: "; cin >> m;
              vector<string> words(m);
              for (auto& s : words) cin >> s;
              if (n > 0 && solve(g, words)) for (auto& s : g) cout << s << endl;
              else cout << "Заполнить невозможно" << endl;
              cout << "Повторить? (y/n) "; cin >> again;
          }
      }
