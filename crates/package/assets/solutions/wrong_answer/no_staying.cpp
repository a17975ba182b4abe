// Wrong: makes each side step on every turn, though the rules let it stay.
#include <cstdio>
#include <cstring>
#include <queue>
#include <tuple>

enum { DRAW, QUEEN, ARMY };

const int MOVES[] = {-32, -1, 1, 32};  // The mistake: 0 is missing.

char board[1024];  // Cell (x, y) is 32 y + x.
char winner[1024][1024][2], lost_moves[1024][1024][2];  // By queen, army, and is it her turn?

bool is_open(int cell) { return board[cell] && board[cell] != '#'; }

int main() {
    for (int width, height; scanf("%d %d", &width, &height) == 2 && width > 0;) {
        const int end = 32 * (height + 1);
        memset(board, 0, sizeof board);
        memset(winner, DRAW, end * sizeof *winner);
        memset(lost_moves, 0, end * sizeof *lost_moves);
        for (int y = 1; y <= height; y++)
            if (scanf("%30s", board + 32 * y) != 1) return 1;

        std::queue<std::tuple<int, int, bool>> known;
        auto decide = [&](int q, int a, bool her_turn, char side) {
            winner[q][a][her_turn] = side;
            known.emplace(q, a, her_turn);
        };
        int queen = 0, army = 0, choices[1024] = {};
        for (int c = 32; c < end; c++) {
            if (!is_open(c)) continue;
            if (board[c] == 'Q') queen = c;
            if (board[c] == 'A') army = c;
            for (int move : MOVES) choices[c] += is_open(c + move);
            for (bool her_turn : {false, true}) decide(c, c, her_turn, ARMY);
            for (int a = 32; a < end; a++)
                if (board[c] == 'E' && is_open(a) && a != c) decide(c, a, true, QUEEN);
        }
        for (; !known.empty(); known.pop()) {
            int q, a, her_turn;
            std::tie(q, a, her_turn) = known.front();
            const char side = winner[q][a][her_turn], mover = her_turn ? ARMY : QUEEN;
            for (int move : MOVES) {
                const int from = (her_turn ? a : q) + move;
                const int q0 = her_turn ? q : from, a0 = her_turn ? from : a;
                if (is_open(from) && winner[q0][a0][!her_turn] == DRAW &&
                    (side == mover || ++lost_moves[q0][a0][!her_turn] == choices[from]))
                    decide(q0, a0, !her_turn, side);
            }
        }
        const char side = winner[queen][army][true];
        puts(side == QUEEN  ? "Queen can escape."
             : side == ARMY ? "Army can catch Queen."
                            : "Queen can not escape and Army can not catch Queen.");
    }
}
