using System;

class Solution {
    static int Depth(int n) { return n == 0 ? 0 : 1 + Depth(n - 1); }

    static int Cell(int[] row, int at) {
        return row[at]; // crashes
    }

    static void Main() {
        Console.In.ReadToEnd();
        if (Environment.GetEnvironmentVariable("MODE") == "crash") Console.WriteLine(Cell(new int[3], 9));
        if (Depth(1000000) > System.Numerics.BigInteger.One) Console.WriteLine("Queen can escape.");
    }
}
