// Wrong: gives a tied race to the queen.
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Scanner;

public class Main {
    // A set of cells has bit 32 y + x for the cell (x, y). Walls pad the board on every side.
    static BigInteger floor;

    static BigInteger only(int cell) {
        return BigInteger.ZERO.setBit(cell);
    }

    static BigInteger grow(BigInteger cells) {
        BigInteger grown = cells;
        for (int step : new int[] {-32, -1, 1, 32}) grown = grown.or(cells.shiftLeft(step));
        return grown.and(floor);
    }

    static String solve(String board) {
        BigInteger exits = BigInteger.ZERO;
        BigInteger[] guard = new BigInteger[board.length()];
        ArrayDeque<Integer> changed = new ArrayDeque<>();
        floor = BigInteger.ZERO;
        for (int c = 0; c < guard.length; c++) if (board.charAt(c) != '#') floor = floor.setBit(c);
        for (int c = 0; c < guard.length; c++) {
            guard[c] = board.charAt(c) == 'E' ? only(c) : floor;
            if (board.charAt(c) == 'E' && changed.add(c)) exits = exits.setBit(c);
        }

        BigInteger queen = only(board.indexOf('Q')), army = only(board.indexOf('A'));
        BigInteger hers = queen, theirs = army, territory = queen;
        for (int round = 0; round < 900; round++) {
            hers = grow(hers);
            // The mistake: the army has yet to take its turn in this round.
            if (hers.andNot(theirs).and(exits).signum() != 0) return "Queen can escape.";
            theirs = grow(theirs);
            territory = territory.or(hers.andNot(theirs));
        }

        while (!changed.isEmpty()) {
            int c = changed.remove();
            BigInteger inTime = grow(guard[c]);
            for (int near : new int[] {c - 32, c - 1, c + 1, c + 32})
                if (floor.testBit(near) && guard[near].andNot(inTime).signum() != 0) {
                    guard[near] = guard[near].and(inTime);
                    changed.add(near);
                }
        }
        if (guard[board.indexOf('Q')].and(army).signum() == 0) return "Queen can escape.";

        for (int start = 0; start < guard.length; start++)
            for (int c = start; c >= 0 && floor.testBit(c) && grow(only(c)).bitCount() <= 2; ) {
                floor = floor.clearBit(c);  // Fill in a dead end, and follow it.
                c = grow(only(c)).getLowestSetBit();
            }
        if (territory.and(floor).signum() == 0) return "Army can catch Queen.";
        return "Queen can not escape and Army can not catch Queen.";
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (in.hasNextInt() && in.nextInt() > 0) {
            StringBuilder board = new StringBuilder(String.format("%32s", ""));
            for (int y = in.nextInt(); y > 0; y--) board.append(String.format("%32s", in.next()));
            board.append(String.format("%33s", ""));
            System.out.println(solve(board.toString().replace(' ', '#')));
        }
    }
}
