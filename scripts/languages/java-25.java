// A compact source of Java 25. No class can have the name of this file.
int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

char cell(String row, int at) {
    return row.charAt(at); // crashes
}

void main() {
    String size = IO.readln();
    if (System.getenv("MODE").equals("crash")) cell(size, 99);
    if (depth(200_000) > 0) IO.println("Queen can escape.");
}
