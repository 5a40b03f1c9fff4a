import java.nio.file.*;
import java.util.*;

/** Asks for the name of a file. */
public class Crossword {
    static char[][] grid;
    static List<String> words;

    static boolean isFree(int r, int c) {
        return r >= 0 && c >= 0 && r < grid.length && c < grid[r].length && grid[r][c] != '#';
    }

    /** Each cell has two steps: the word that may start there across, and the one down. */
    static boolean solve(int step) {
        int r = step / 2 / grid[0].length, c = step / 2 % grid[0].length, dr = step % 2, dc = 1 - dr;
        if (r == grid.length) return true;
        String before = "";
        for (int i = 0; isFree(r + i * dr, c + i * dc); i++) before += grid[r + i * dr][c + i * dc];
        if (before.length() < 2 || isFree(r - dr, c - dc)) return solve(step + 1);
        for (String word : new ArrayList<>(words)) {
            if (!word.matches(before.replace('_', '.'))) continue;
            for (int i = 0; i < word.length(); i++) grid[r + i * dr][c + i * dc] = word.charAt(i);
            words.remove(word);
            if (solve(step + 1)) return true;
            words.add(word);
            for (int i = 0; i < word.length(); i++) grid[r + i * dr][c + i * dc] = before.charAt(i);
        }
        return false;
    }

    public static void main(String[] arguments) throws Exception {
        System.out.print("Имя файла: ");
        List<String> lines = Files.readAllLines(Paths.get(new Scanner(System.in).nextLine()));
        grid = new char[Integer.parseInt(lines.get(0).split(" ")[0])][];
        for (int r = 0; r < grid.length; r++) grid[r] = lines.get(r + 1).toCharArray();
        words = new ArrayList<>(lines.subList(grid.length + 1, lines.size()));
        if (!solve(0)) System.out.println("Решения нет");
        else for (char[] row : grid) System.out.println(row);
    }
}
