fun depth(n: Int): Int = if (n == 0) 0 else 1 + depth(n - 1)

fun cell(row: String, at: Int): Char {
    return row[at] // crashes
}

fun main() {
    val size = readln()
    if (System.getenv("MODE") == "crash") cell(size, 99)
    if (depth(200_000) > 0) println("Queen can escape.")
}
