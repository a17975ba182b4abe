// Retrograde analysis: work back from the positions in which the game is over.
// A position that is never settled is a draw.
// Some judges compile without optimization, so this asks for it, and keeps to plain arrays.
#pragma GCC optimize("O2")
#include <cstdio>
#include <cstring>

enum Result : char { Draw, Escape, Catch };

// A position is queen << 11 | army << 1 | turn. Turn 0 is the queen's, and turn 1 the army's.
const int POSITIONS = 900 << 11;

char board[901];
int moves[900][5], move_count[900];
Result result[POSITIONS];
char losing_moves[POSITIONS];
int settled[POSITIONS];

Result solve(int width, int n) {
    int waiting = 0, start = 0;
    for (int q = 0; q < n; q++) {
        if (board[q] == 'Q') start |= q << 11;
        if (board[q] == 'A') start |= q << 1;
        const int near[] = {q, q - width, q + width, q % width ? q - 1 : -1, (q + 1) % width ? q + 1 : -1};
        move_count[q] = 0;
        for (int to : near)
            if (0 <= to && to < n && board[q] != '#' && board[to] != '#') moves[q][move_count[q]++] = to;

        memset(result + (q << 11), Draw, 2 * n);
        memset(losing_moves + (q << 11), 0, 2 * n);
        for (int turn = 0; turn < 2; turn++) result[settled[waiting++] = q << 11 | q << 1 | turn] = Catch;
        for (int a = 0; a < n && board[q] == 'E'; a++)
            if (a != q) result[settled[waiting++] = q << 11 | a << 1] = Escape;
    }

    while (waiting > 0) {
        const int s = settled[--waiting], q = s >> 11, a = s >> 1 & 1023;
        const bool queen_moved = s & 1, mover_wins = result[s] == (queen_moved ? Escape : Catch);
        const int mover = queen_moved ? q : a;
        for (int i = 0; i < move_count[mover]; i++) {
            const int from = moves[mover][i];
            const int before = queen_moved ? from << 11 | a << 1 : q << 11 | from << 1 | 1;
            if (result[before] != Draw) continue;
            if (mover_wins || ++losing_moves[before] == move_count[from])
                result[settled[waiting++] = before] = result[s];
        }
    }
    return result[start];
}

int main() {
    const char* sentences[] = {"Queen can not escape and Army can not catch Queen.",
                               "Queen can escape.", "Army can catch Queen."};
    for (int width, height; scanf("%d %d", &width, &height) == 2 && width > 0;) {
        for (int y = 0; y < height; y++)
            if (scanf("%30s", board + y * width) != 1) return 1;
        puts(sentences[solve(width, width * height)]);
    }
}
