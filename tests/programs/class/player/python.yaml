thinks-aloud:
  passes: all
  files:
    bot.py: |
      @player.py
      R, C, M = map(int, input("Размеры и число мин: ").split())
      while True:
          view = [input() for _ in range(R)]
          print("Вижу поле:", *view, sep="\n")
          r, c = safe_cell(view, M)
          print(f"Клетка ({r}, {c}) безопасна")
          print("Мой ход: OPEN", r, c)

opens-in-order:
  passes: []
  files:
    bot.py: |
      R, C, M = map(int, input().split())
      while True:
          k = "".join(input() for _ in range(R)).index("_")
          print("open", k // C + 1, k % C + 1)
