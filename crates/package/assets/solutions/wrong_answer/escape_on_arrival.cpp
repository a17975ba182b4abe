// Wrong: she escapes the moment that she steps on an exit, before the army's turn.
#include <array>
#include <cstdio>

using Cells = std::array<unsigned, 32>;  // A bit for each x, in a word for each y.

char board[32][32];
Cells open_cells, in_time[32][32];  // Where the army, about to move, wins against a queen on (x, y).

// Where the army wins against a queen on (x, y) who is about to move.
Cells army_wins(int x, int y) {
    Cells cells;
    for (int row = 0; row < 32; row++)
        cells[row] = in_time[y][x][row] & in_time[y][x - 1][row] & in_time[y][x + 1][row] &
                     in_time[y - 1][x][row] & in_time[y + 1][x][row];
    return cells;
}

bool update(int x, int y) {
    Cells now = army_wins(x, y), before = {};
    now[y] |= 1u << x;
    // The mistake: an army next to this exit would still catch her there.
    for (int row = 1; row <= 30 && board[y][x] != 'E'; row++)
        before[row] = open_cells[row] & (now[row - 1] | now[row + 1] | now[row] | now[row] * 2 | now[row] / 2);
    before[y] |= 1u << x;
    if (before == in_time[y][x]) return false;
    in_time[y][x] = before;
    return true;
}

int main() {
    for (int width, height; scanf("%d %d", &width, &height) == 2 && width > 0;) {
        int qx = 0, qy = 0, ax = 0, ay = 0;
        open_cells = {};
        for (int y = 1; y <= height && scanf("%30s", board[y] + 1) == 1; y++)
            for (int x = 1; x <= width; x++) {
                if (board[y][x] != '#') open_cells[y] |= 1u << x;
                if (board[y][x] == 'Q') qx = x, qy = y;
                if (board[y][x] == 'A') ax = x, ay = y;
            }

        bool wins[2];  // By whether an endless game counts as the army's win.
        for (bool endless : {false, true}) {
            for (int y = 0; y < 32; y++)
                for (int x = 0; x < 32; x++)
                    in_time[y][x] = endless || !(open_cells[y] >> x & 1) ? open_cells : Cells{};
            for (bool has_changed = true; has_changed;) {
                has_changed = false;
                for (int y = 1; y <= height; y++)
                    for (int x = 1; x <= width; x++) has_changed |= board[y][x] != '#' && update(x, y);
            }
            wins[endless] = army_wins(qx, qy)[ay] >> ax & 1;
        }
        if (wins[false]) puts("Army can catch Queen.");
        else puts(wins[true] ? "Queen can not escape and Army can not catch Queen." : "Queen can escape.");
    }
}
