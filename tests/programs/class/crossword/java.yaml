idea-project:
  passes: all
  files:
    lab/out/production/lab/Main.class: junk
    lab/src/input.txt: "3\n___\n_#_\n___\nsun\nsea\nnut\nart\n"
    lab/src/ru/vsu/cs/Main.java: |
      package ru.vsu.cs;
      import java.io.*;
      import java.util.*;
      public class Main {
          @solve.java
          public static void main(String[] args) throws Exception {
              Scanner in = new Scanner(new File("src/input.txt"));
              n = in.nextInt();
              g = new char[n][];
              for (int i = 0; i < n; i++) g[i] = in.next().toCharArray();
              while (in.hasNext()) words.add(in.next());
              System.out.println(solve(0) ? Arrays.deepToString(g) : "Кроссворд не решается");
          }
      }

class-named-otherwise:
  passes: all
  saved: cp1251
  files:
    Задание 5 (1).java: |
      import java.util.*;
      public class Crossword {
          @solve.java
          public static void main(String[] args) {
              System.out.print("Введите N: ");
              n = new Scanner(System.in).nextInt();
              g = new char[n][];
              Scanner in = new Scanner(System.in);
              for (int i = 0; i < n; i++) g[i] = in.nextLine().toCharArray();
              System.out.println("Введите слова, в конце пустую строку");
              for (String s = in.nextLine(); !s.isEmpty(); s = in.nextLine()) words.add(s);
              if (solve(0)) for (char[] row : g) System.out.println(row);
              else System.out.println("Решений не найдено");
          }
      }

reads-a-resource:
  passes: all
  files:
    src/main/java/Main.java: |
      import java.util.*;
      public class Main {
          @solve.java
          public static void main(String[] args) {
              Scanner in = new Scanner(Main.class.getResourceAsStream("/input.txt"));
              g = new char[n = in.nextInt()][];
              for (int i = 0; i < n; i++) g[i] = in.next().toCharArray();
              while (in.hasNext()) words.add(in.next());
              if (solve(0)) for (char[] row : g) System.out.println(row);
              else System.out.println("Нет решения");
          }
      }
