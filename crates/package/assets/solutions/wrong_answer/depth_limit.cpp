// Wrong: looks only 75 half-moves ahead, and calls any longer game a draw.
#include <bitset>
#include <cstdio>
#include <vector>

using Cells = std::bitset<1024>;  // Cell (x, y) is bit 32 y + x.

const int HALF_MOVES = 75;  // The mistake: a game can last over a thousand.

int main() {
    for (int width, height; scanf("%d %d", &width, &height) == 2 && width > 0;) {
        char board[1024] = {};
        for (int y = 1; y <= height; y++)
            if (scanf("%30s", board + 32 * y) != 1) return 1;
        Cells floor;
        int queen = 0, army = 0;
        for (int c = 0; c < 1024; c++) {
            floor[c] = board[c] && board[c] != '#';
            if (board[c] == 'Q') queen = c;
            if (board[c] == 'A') army = c;
        }

        // Does the army win, if a game that outlasts the search goes to the given side?
        auto army_wins = [&](bool wins_long_games) {
            std::vector<Cells> wins(1024, wins_long_games ? floor : Cells()), in_time(1024);
            for (int round = 0; round < HALF_MOVES / 2; round++) {
                for (int q = 0; q < 1024; q++) {
                    const Cells w = Cells(board[q] == 'E' ? Cells() : wins[q]).set(q);
                    in_time[q] = floor[q] ? floor & (w | w << 1 | w >> 1 | w << 32 | w >> 32) : floor;
                }
                for (int q = 32; q < 992; q++)
                    wins[q] = in_time[q] & in_time[q - 1] & in_time[q + 1] & in_time[q - 32] & in_time[q + 32];
            }
            return wins[queen].test(army);
        };
        if (!army_wins(true)) puts("Queen can escape.");
        else if (army_wins(false)) puts("Army can catch Queen.");
        else puts("Queen can not escape and Army can not catch Queen.");
    }
}
