asks-again:
  passes: all
  files:
    кроссворд.py: |
      @solve.py
      while True:
          n = int(input("Введите размер сетки N: "))
          g = [list(input(f"Строка {i + 1}: ")) for i in range(n)]
          print("Введите слова (пустая строка - конец):")
          words = []
          while True:
              w = input()
              if w == "":
                  break
              words.append(w)
          if solve(g, words):
              print("Кроссворд решён!")
              for row in g:
                  print(*row)
          else:
              print("К сожалению, заполнить кроссворд данными словами нельзя :(")
          if input("Ещё раз? (да/нет): ") != "да":
              break

words-on-one-line:
  passes: all
  files:
    lab3.py: |
      @solve.py
      n = int(input('N = '))
      g = [list(input()) for _ in range(n)]
      words = input('Введите слова через пробел: ').split()
      if solve(g, words):
          for r in g: print(''.join(r))
      else:
          print('Невозможно')

words-with-commas:
  passes: all
  files:
    task.py: |
      @solve.py
      n = int(input('Размер: '))
      g = [list(input()) for _ in range(n)]
      words = [w.strip().upper() for w in input('Слова (через запятую): ').split(',')]
      print('\n'.join(map(str, g)) if solve(g, words) else 'Решения не существует')

stop-word:
  passes: all
  files:
    main.py: |
      @solve.py
      n = int(input("Введите N: "))
      g = [list(input()) for _ in range(n)]
      words = []
      print("Вводите слова, для окончания введите 'стоп'")
      s = input("> ")
      while s != "стоп":
          words.append(s)
          s = input("> ")
      if solve(g, words):
          print("+" + "---+" * n)
          for row in g:
              print("| " + " | ".join(row).replace("#", "█") + " |")
              print("+" + "---+" * n)
      else:
          print("Данный кроссворд не имеет решения")

own-file-name:
  passes: all
  files:
    Курсовая/crossword.py: |
      @solve.py
      f = open('data.txt', encoding='utf-8')
      n = int(f.readline())
      g = [list(f.readline().strip()) for i in range(n)]
      words = f.read().split()
      if solve(g, words):
          for r in g: print(' '.join(r).replace('#', '*'))
      else:
          print('Нет решений')
    Курсовая/data.txt: "3\n___\n_#_\n___\ncow\ntub\ncat\nweb\n"

path-on-own-disk:
  passes: all
  files:
    main.py: |
      @solve.py
      with open(r'C:\Users\User\Desktop\учеба\input.txt') as f:
          a = f.read().split()
      n = int(a[0])
      g = [list(s) for s in a[1:n + 1]]
      print('\n'.join(''.join(r) for r in g) if solve(g, a[n + 1:]) else 'невозможно')

words-file-apart:
  passes: all
  files:
    main.py: |
      @solve.py
      lines = open("grid.txt", encoding="utf8").read().splitlines()
      g = [list(s) for s in lines[1:int(lines[0]) + 1]]
      words = open("words.txt", encoding="utf8").read().split()
      if solve(g, words):
          for r in g: print("".join(r))
      else:
          print("Не получилось заполнить кроссворд")
    grid.txt: "3\n___\n_#_\n___\n"
    words.txt: "sun\nsea\nnut\nart\n"

writes-result-txt:
  passes: all
  files:
    solution.py: |
      @solve.py
      a = open("input.txt", encoding="utf-8").read().split()
      n = int(a[0])
      g = [list(s) for s in a[1:n + 1]]
      out = open("result.txt", "w", encoding="utf-8")
      if solve(g, a[n + 1:]):
          for r in g: out.write("".join(r) + "\n")
      else:
          out.write("Решений нет")
      out.close()
      print("Результат записан в result.txt")
    result.txt: "cat\no#u\nweb\n"

looping-menu:
  passes: all
  files:
    main.py: |
      import os
      @solve.py
      g = words = None
      while True:
          os.system('cls')
          print("===== МЕНЮ =====\n1. Ввести с клавиатуры\n2. Загрузить из файла\n3. Решить кроссворд\n0. Выход")
          c = input("Ваш выбор: ")
          if c == '1':
              g = [list(input()) for _ in range(int(input("Размер: ")))]
              words = [input() for _ in range(int(input("Количество слов: ")))]
          elif c == '2':
              a = open(input("Имя файла: "), encoding='utf-8').read().split()
              g, words = [list(s) for s in a[1:int(a[0]) + 1]], a[int(a[0]) + 1:]
              print("Данные загружены")
          elif c == '3':
              if g is None:
                  print("Невозможно решить: сначала введите данные")
              elif solve(g, words):
                  for r in g: print(*r)
              else:
                  print("Решение не найдено")
          elif c == '0':
              break
          else:
              print("Нет такого пункта")

menu-of-letters:
  passes: all
  files:
    main.py: |
      @solve.py
      while (c := input("Откуда читать данные? (f - файл, k - клавиатура): ").lower()) not in ("f", "k"):
          print("Неверный ввод")
      if c == "f":
          a = open(input("Путь: "), encoding="utf-8").read().split()
          g, words = [list(s) for s in a[1:int(a[0]) + 1]], a[int(a[0]) + 1:]
      else:
          g = [list(input()) for _ in range(int(input("N: ")))]
          words = list(iter(input, ""))
      print("\n".join("".join(r) for r in g) if solve(g, words) else "Составить кроссворд невозможно")

yes-or-no-first:
  passes: all
  files:
    main.py: |
      @solve.py
      if input("Считать из файла? (да/нет) ") == "да":
          a = open(input("Файл: "), encoding="utf-8").read().split()
          g, words = [list(s) for s in a[1:int(a[0]) + 1]], a[int(a[0]) + 1:]
      else:
          g = [list(input()) for _ in range(int(input("N: ")))]
          words = [input() for _ in range(int(input("Сколько слов? ")))]
      print("\n".join("".join(r) for r in g) if solve(g, words) else "Слова не подходят к сетке")

prints-every-step:
  passes: all
  files:
    main.py: |
      import sys, time
      @solve.py
      def step(g, w):
          print("Ставим слово", w)
          for r in g: print(" ".join(r))
          print("-" * 20)
      a = sys.stdin.read().split()
      n = int(a[0])
      g = [list(s) for s in a[1:n + 1]]
      t = time.time()
      print("Готово!" if solve(g, a[n + 1:]) else "Решение отсутствует")
      print("Время работы: %.5f сек" % (time.time() - t))

all-solutions:
  passes: all
  saved: utf-8-sig
  files:
    Untitled-1.py: |
      @solve.py
      n = int(input())
      g = [list(input()) for _ in range(n)]
      words = [input() for _ in range(int(input()))]
      k = 0
      for fill in fills(g, words, find_slots(g)):
          k += 1
          print(f"Вариант №{k}")
          for r in fill: print("\t".join(r))
      print("Всего найдено вариантов:", k)

claims-then-shows-the-grid:
  passes: all
  files:
    main.py: |
      @solve.py
      a = open(input("Введите имя файла (без расширения): ") + ".txt", encoding="cp1251").read().split()
      n = int(a[0])
      g = [list(s) for s in a[1:n + 1]]
      print("Загружено слов:", len(a) - n - 1, a[n + 1:])
      print("Успех" if solve(g, a[n + 1:]) else "Ошибка: невозможно разместить все слова")
      for r in g:
          print("".join("[" + c + "]" if c != "#" else "###" for c in r))
      input("Нажмите Enter для выхода...")

pycharm-project:
  passes: all
  files:
    pythonProject/.idea/misc.xml: <project/>
    pythonProject/venv/pyvenv.cfg: home = C:\Python311
    pythonProject/venv/Scripts/activate_this.py: import os
    pythonProject/venv/Lib/site-packages/pip/__main__.py: print("pip")
    pythonProject/main.py: |
      # This is a sample Python script.
      def print_hi(name):
          print(f'Hi, {name}')

      if __name__ == '__main__':
          print_hi('PyCharm')
    pythonProject/krossvord.py: |
      @solve.py
      n = int(input())
      g = [list(input()) for _ in range(n)]
      words = [input() for _ in range(int(input()))]
      print("\n".join("".join(r) for r in g) if solve(g, words) else "NO")

notebook:
  passes: all
  files:
    solver.py: |
      @solve.py
    Untitled0.ipynb: |
      {"nbformat": 4, "nbformat_minor": 0, "metadata": {"kernelspec": {"name": "python3"}}, "cells": [
       {"cell_type": "markdown", "metadata": {}, "source": ["# Кроссворд"]},
       {"cell_type": "code", "metadata": {}, "outputs": [], "source": ["!pip install numpy\n", "from solver import *"]},
       {"cell_type": "code", "metadata": {}, "outputs": [], "source": ["n = int(input())\n",
        "g = [list(input()) for _ in range(n)]\n", "words = [input() for _ in range(int(input()))]"]},
       {"cell_type": "code", "metadata": {}, "outputs": [], "source": ["if solve(g, words):\n",
        "    for r in g: print(*r)\n", "else:\n", "    print('Невозможно')"]}]}

old-copies:
  passes: all
  files:
    crossword - копия.py: |
      n = int(input())
      print("TODO")
    crossword_old.py: |
      print("невозможно")
    test_crossword.py: |
      import unittest
      from crossword import solve
      if __name__ == "__main__":
          unittest.main()
    crossword.py: |
      @solve.py
      if __name__ == "__main__":
          a = open(0).read().split()
          g = [list(s) for s in a[1:int(a[0]) + 1]]
          print("\n".join("".join(r) for r in g) if solve(g, a[int(a[0]) + 1:]) else "No solution.")

cells-with-spaces:
  passes: all
  files:
    main.py: |
      @solve.py
      n = int(input("Введите размер поля: "))
      g = []
      for i in range(n):
          row = input(f"Введите {i + 1} строку поля через пробел: ").split()
          while len(row) != n:
              row = input("Ошибка! Повторите ввод: ").split()
          g.append(row)
      words = [input("Слово: ") for _ in range(int(input("Количество слов: ")))]
      print("\n".join(" ".join(r) for r in g) if solve(g, words) else "Нельзя решить")

always-impossible:
  passes: []
  files:
    main.py: print("Решения нет")

prints-the-sample:
  passes: [small]
  held: [ru-none]  # "???" may be its way to say that there is no solution
  files:
    main.py: |
      n = int(input())
      print("cat\no#u\nweb" if n == 3 else "???")

no-backtracking-across-only:
  passes: []
  files:
    main.py: |
      a = open(0).read().split()
      n = int(a[0])
      words = a[n + 1:]
      for row in a[1:n + 1]:
          print("#".join(next((w for w in words if len(w) == len(p)), p) for p in row.split("#")))

right-on-small-only:
  passes: [small, none, ru-small]
  files:
    main.py: |
      @solve.py
      a = open(0).read().split()
      g = [[""] * 3 for _ in range(3)]
      for i in range(int(a[0])):
          g[i][:] = a[i + 1]
      print("\n".join("".join(r) for r in g) if solve(g, a[4:]) else "невозможно")

silent-when-impossible:
  passes: [small, big, ru-small, ru-big]
  files:
    main.py: |
      @solve.py
      a = open(0).read().split()
      g = [list(s) for s in a[1:int(a[0]) + 1]]
      print("Программа заполняет кроссворд или сообщает, что это невозможно.")
      if solve(g, a[int(a[0]) + 1:]):
          for r in g: print(*r)

crashes-when-impossible:
  passes: [small, big, ru-small, ru-big]
  files:
    main.py: |
      @solve.py
      a = open(0).read().split()
      g = [list(s) for s in a[1:int(a[0]) + 1]]
      result = g if solve(g, a[int(a[0]) + 1:]) else None
      for r in result: print(*r)  # no solution

puzzle-in-the-source:
  passes: []
  files:
    main.py: |
      @solve.py
      g = [list("___"), list("_#_"), list("___")]
      print("\n".join("".join(r) for r in g) if solve(g, ["sun", "sea", "nut", "art"]) else "невозможно")

asks-for-two-files:
  passes: all
  files:
    main.py: |
      @solve.py
      g = [list(s) for s in open(input("Файл с сеткой: "), encoding="utf-8").read().split()]
      words = open(input("Файл со словами: "), encoding="utf-8").read().split()
      print("\n".join("".join(r) for r in g) if solve(g, words) else "Подходящей расстановки слов не нашлось")

greets-by-name:
  passes: all
  files:
    main.py: |
      @solve.py
      input("Это программа-кроссворд. Нажмите Enter, чтобы начать")
      g = [list(input()) for _ in range(int(input("N: ")))]
      words = input("Слова через пробел: ").split()
      print("\n".join("".join(r) for r in g) if solve(g, words) else "Увы, кроссворд не сходится")

beside-the-script:
  passes: all
  files:
    src/main.py: |
      import os
      @solve.py
      a = open(os.path.join(os.path.dirname(__file__), "data", "test1.txt"), encoding="utf-8").read().split()
      g = [list(s) for s in a[1:int(a[0]) + 1]]
      print("\n".join("".join(r) for r in g) if solve(g, a[int(a[0]) + 1:]) else "Кроссворд не удалось решить")
    src/data/test1.txt: "3\n___\n_#_\n___\nsun\nsea\nnut\nart\n"

catches-everything:
  passes: all
  files:
    main.py: |
      @solve.py
      def number(text):
          while True:
              try:
                  return int(input(text))
              except:
                  print("Нужно целое число!")
      while number("1 - решить, 0 - выйти: ") != 0:
          g = [list(input()) for _ in range(number("N: "))]
          words = [input() for _ in range(number("Слов: "))]
          print("\n".join("".join(r) for r in g) if solve(g, words) else "Решения нет")

zero-for-blocks:
  passes: all
  files:
    main.py: |
      import pprint
      @solve.py
      a = open(0).read().split()
      g = [list(s) for s in a[1:int(a[0]) + 1]]
      if solve(g, a[int(a[0]) + 1:]):
          pprint.pprint([[0 if c == "#" else c for c in r] for r in g], width=50)
      else:
          print("Из этих слов кроссворд не получится")

raises-its-claim:
  passes: all
  files:
    main.py: |
      import sys
      @solve.py
      a = open(0).read().split()
      g = [list(s) for s in a[1:int(a[0]) + 1]]
      if not solve(g, a[int(a[0]) + 1:]):
          sys.exit("Ошибка! Решение не существует")
      for i, r in enumerate(g): print(i, *r)

shows-a-demo-first:
  passes: all
  files:
    main.py: |
      @solve.py
      print("Пример ввода:\n3\n___\n_#_\n___\nПример вывода:\nsun\ne#u\nart\nЕсли решения нет, выводится -1")
      g = [list(input()) for _ in range(int(input()))]
      words = [input() for _ in range(int(input()))]
      print("\n".join("".join(r) for r in g) if solve(g, words) else "Решения нет")

hedges-its-bets:
  passes: []
  files:
    main.py: |
      @solve.py
      a = open(0).read().split()
      g = [list(s) for s in a[1:int(a[0]) + 1]]
      solve(g, a[int(a[0]) + 1:])
      for r in g: print(*r)
      print("невозможно")

never-ends:
  passes: []
  files:
    main.py: |
      n = int(input())
      while n: n += 1

words-first:
  passes: all
  files:
    main.py: |
      @solve.py
      words = [input("Слово: ") for _ in range(int(input("Сколько слов? ")))]
      g = [list(input()) for _ in range(int(input("Размер: ")))]
      print("\n".join(map("".join, g)) if solve(g, words) else "Решения нет")

both-numbers-first:
  passes: all
  files:
    main.py: |
      @solve.py
      n, m = map(int, input("Введите размер и число слов: ").split())
      g = [list(input()) for _ in range(n)]
      print("\n".join(map("".join, g)) if solve(g, [input() for _ in range(m)]) else "Решения нет")

wants-a-flag:
  passes: all
  files:
    main.py: |
      @solve.py
      import argparse
      parser = argparse.ArgumentParser()
      parser.add_argument("-f", "--file", required=True)
      a = open(parser.parse_args().file, encoding="utf-8").read().split()
      g = [list(s) for s in a[1:int(a[0]) + 1]]
      print("\n".join(map("".join, g)) if solve(g, a[len(g) + 1:]) else "No solution")

wants-flags-of-its-own:
  passes: all
  by_hand: true
  files:
    main.py: |
      @solve.py
      import argparse
      parser = argparse.ArgumentParser()
      parser.add_argument("--rows", nargs="+", required=True)
      parser.add_argument("--words", nargs="+", required=True)
      given = parser.parse_args()
      g = [list(s) for s in given.rows]
      print("\n".join(map("".join, g)) if solve(g, given.words) else "No solution")

two-paths-as-arguments:
  passes: all
  files:
    main.py: |
      @solve.py
      import sys
      if len(sys.argv) != 3:
          sys.exit("usage: main.py in out")
      a = open(sys.argv[1], encoding="utf-8").read().split()
      g = [list(s) for s in a[1:int(a[0]) + 1]]
      open(sys.argv[2], "w").write("\n".join(map("".join, g)) if solve(g, a[len(g) + 1:]) else "impossible")

asks-after-the-words:
  passes: all
  files:
    main.py: |
      @solve.py
      g = [list(input()) for _ in range(int(input("N: ")))]
      words = [input() for _ in range(int(input("Слов: ")))]
      while input("Показывать шаги? (y/n): ") not in ("y", "n"):
          pass
      print("\n".join(map("".join, g)) if solve(g, words) else "Решения нет")

menu-in-a-menu:
  passes: all
  files:
    main.py: |
      @solve.py
      if input("1. Решить\n2. Выход\n") == "1" and input("1. Пример\n2. С клавиатуры\n") == "2":
          g = [list(input()) for _ in range(int(input("N: ")))]
          words = [input() for _ in range(int(input("Слов: ")))]
          print("\n".join(map("".join, g)) if solve(g, words) else "Решения нет")

empty-line-in-its-file:
  passes: all
  files:
    main.py: |
      @solve.py
      grid, words = open("input.txt", encoding="utf-8").read().strip().split("\n\n")
      g = [list(s) for s in grid.split()[1:]]
      print("\n".join(map("".join, g)) if solve(g, words.split()) else "Решения нет")

an-item-for-each-part:
  passes: all
  files:
    main.py: |
      @solve.py
      while (choice := input("1 - сетка\n2 - слова\n3 - решить\n0 - выход\n")) != "0":
          if choice == "1":
              g = [list(input()) for _ in range(int(input()))]
          if choice == "2":
              words = [input() for _ in range(int(input()))]
          if choice == "3":
              print("\n".join(map("".join, g)) if solve(g, words) else "Решения нет")

runs-as-a-package:
  passes: all
  files:
    app/solver.py: |
      @solve.py
    app/__main__.py: |
      from .solver import solve
      if __name__ == "__main__":
          a = open(0).read().split()
          g = [list(s) for s in a[1:int(a[0]) + 1]]
          print("\n".join(map("".join, g)) if solve(g, a[len(g) + 1:]) else "No solution")
    benchmark.py: |
      import timeit, app.__main__
      print(timeit.timeit(number=1))
