// Uses the stack or the heap as its argument says, and answers the map `AQE`. Like many a
// submission, its file is not named for its class.
public class Greedy {
    static Object kept;

    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

    public static void main(String[] args) throws java.io.IOException {
        System.in.readAllBytes();
        if (args[0].equals("recurses")) depth(300_000);
        if (args[0].equals("litters")) for (int i = 0; i < 2000; i++) kept = new byte[1 << 20];
        if (args[0].equals("hoards")) while (true) kept = new Object[] {kept, new byte[1 << 20]};
        System.out.println("Queen can escape.");
    }
}
