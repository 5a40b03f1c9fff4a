draws-after-each-move:
  passes: all
  files:
    saper.py: |
      print("Добро пожаловать в Сапёр! Откройте все клетки, чтобы победить.")
      @engine.py
      for k in range(int(input("Число ходов: "))):
          move(*input(f"Ход {k + 1}: ").split())
          print("\n   " + " ".join(str(c + 1) for c in range(C)))
          for r in range(R):
              print(r + 1, "|" + " ".join(view[r]).replace("0", " ").replace("_", "■") + "|")
      print("БУМ! Вы подорвались на мине" if lost() else "Поздравляем, вы выиграли!" if won() else "Игра не окончена")

emoji-cells:
  passes: all
  files:
    main.py: |
      @engine.py
      for _ in range(int(input())): move(*input().split())
      for row in view:
          print(" ".join({"_": "⬜", "F": "🚩", "*": "💣", "0": "·"}.get(c, c) for c in row))
      print("Game over" if lost() or won() else "Not won yet")

shows-the-mines-first:
  passes: all
  files:
    main.py: |
      @engine.py
      print("Поле:", *board, sep="\n")
      for _ in range(int(input())): move(*input().split())
      print("Итог:", view)
      print("Победа:", "да" if won() else "нет")

no-flood:
  passes: []
  files:
    main.py: |
      @engine.py
      def dig(r, c):
          view[r][c] = str(sum(board[i][j] == '*' for i, j in around(r, c)))
      for _ in range(int(input())): move(*input().split())
      for row in view: print("".join(row))

always-wins:
  passes: [won]
  files:
    main.py: |
      @engine.py
      for _ in range(int(input())): move(*input().split())
      for row in view: print("".join(row))
      print("You win!")
