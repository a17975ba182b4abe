// For each cell of the queen, keep a set of the army's cells, and apply one rule until nothing
// changes: the army must have an answer to each of her moves. Shrinking full sets leaves the cells
// that stop her. Growing empty sets gives the cells that catch her.
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Scanner;

public class Main {
    // A cell is 32 y + x, inside a border of walls. A set of cells has an int for each row.
    static final int[] MOVES = {0, -1, 1, -32, 32};

    static boolean has(int[] set, int cell) {
        return (set[cell / 32] >> cell % 32 & 1) != 0;
    }

    static boolean armyWins(String board, int[] floor, int[] first) {
        // inTime[c]: where the army may be, on its own turn, with the queen on c.
        int[][] inTime = new int[1024][];
        boolean[] isQueued = new boolean[1024];
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        for (int cell = 0; cell < 1024; cell++) {
            inTime[cell] = has(floor, cell) ? first : floor;
            isQueued[cell] = has(floor, cell) && queue.add(cell);
        }
        while (!queue.isEmpty()) {
            int cell = queue.remove();
            isQueued[cell] = false;
            int[] wins = board.charAt(cell) == 'E' ? new int[32] : answers(inTime, cell);
            wins[cell / 32] |= 1 << cell % 32;
            int[] grown = new int[32];
            for (int y = 1; y <= 30; y++)
                grown[y] = floor[y] & (wins[y - 1] | wins[y + 1] | wins[y] | wins[y] << 1 | wins[y] >> 1);
            if (Arrays.equals(grown, inTime[cell])) continue;
            inTime[cell] = grown;
            for (int move : MOVES)
                if (has(floor, cell + move) && !isQueued[cell + move])
                    isQueued[cell + move] = queue.add(cell + move);
        }
        return has(answers(inTime, board.indexOf('Q')), board.indexOf('A'));
    }

    static int[] answers(int[][] inTime, int queen) {
        int[] all = inTime[queen].clone();
        for (int move : MOVES)
            for (int y = 1; y <= 30; y++) all[y] &= inTime[queen + move][y];
        return all;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNextInt()) {
            int width = in.nextInt(), height = in.nextInt();
            if (width == 0) break;
            char[] cells = new char[1024];
            int[] floor = new int[32];
            for (int y = 1; y <= height; y++) {
                in.next().getChars(0, width, cells, 32 * y + 1);
                for (int x = 1; x <= width; x++) if (cells[32 * y + x] != '#') floor[y] |= 1 << x;
            }
            String board = new String(cells);
            if (!armyWins(board, floor, floor)) System.out.println("Queen can escape.");
            else if (armyWins(board, floor, new int[32])) System.out.println("Army can catch Queen.");
            else System.out.println("Queen can not escape and Army can not catch Queen.");
        }
    }
}
