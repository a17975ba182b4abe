// The class is not named for its file, and the crash is wrapped in another exception.
public class Main {
    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

    static char cell(String row, int at) {
        return row.charAt(at); // crashes
    }

    public static void main(String[] args) throws java.io.IOException {
        String input = new String(System.in.readAllBytes());
        try {
            if (System.getenv("MODE").equals("crash")) cell(input, 99);
        } catch (RuntimeException cause) {
            throw new IllegalStateException(cause);
        }
        if (depth(200_000) > 0) System.out.println("Queen can escape.");
    }
}
