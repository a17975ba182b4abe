// Retrograde analysis: work back from the positions in which the game is over.
// A position that is never settled is a draw.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

enum Result : char { Draw, Escape, Catch };

Result solve(int width, const string& board) {
    const int n = board.size();
    vector<vector<int>> moves(n);
    for (int c = 0; c < n; c++)
        for (int to : {c, c - width, c + width, c % width ? c - 1 : -1, (c + 1) % width ? c + 1 : -1})
            if (0 <= to && to < n && board[c] != '#' && board[to] != '#') moves[c].push_back(to);

    // Turn 0 is the queen's, and turn 1 the army's.
    auto state = [](int queen, int army, int turn) { return queen << 11 | army << 1 | turn; };
    vector<Result> result(n << 11, Draw);
    vector<unsigned char> losing_moves(n << 11);
    vector<int> settled;
    auto settle = [&](int s, Result r) { result[s] = r, settled.push_back(s); };
    for (int q = 0; q < n; q++) {
        settle(state(q, q, 0), Catch);
        settle(state(q, q, 1), Catch);
        for (int a = 0; a < n && board[q] == 'E'; a++)
            if (a != q) settle(state(q, a, 0), Escape);
    }

    while (!settled.empty()) {
        const int s = settled.back(), q = s >> 11, a = s >> 1 & 1023;
        const bool queen_moved = s & 1, mover_wins = result[s] == (queen_moved ? Escape : Catch);
        settled.pop_back();
        for (int from : moves[queen_moved ? q : a]) {
            const int before = queen_moved ? state(from, a, 0) : state(q, from, 1);
            if (result[before] != Draw) continue;
            if (mover_wins || ++losing_moves[before] == moves[from].size()) settle(before, result[s]);
        }
    }
    return result[state(board.find('Q'), board.find('A'), 0)];
}

int main() {
    const char* sentences[] = {"Queen can not escape and Army can not catch Queen.",
                               "Queen can escape.", "Army can catch Queen."};
    for (int width, height; cin >> width >> height && width > 0;) {
        string board, row;
        while (height-- && cin >> row) board += row;
        cout << sentences[solve(width, board)] << '\n';
    }
}
