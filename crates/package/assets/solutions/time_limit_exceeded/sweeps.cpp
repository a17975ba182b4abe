// Right, but too slow: sweeps all positions until nothing changes. A sweep looks only one
// half-move further than the last, and a game can last over a thousand.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

enum Value : char { Catch, Draw, Escape };  // The queen likes them in this order.

int width, height;
string board;

vector<int> moves(int cell) {
    const int dx[] = {0, -1, 1, 0, 0}, dy[] = {0, 0, 0, -1, 1};
    vector<int> cells;
    for (int d = 0; d < 5; d++) {
        const int x = cell % width + dx[d], y = cell / width + dy[d];
        if (0 <= x && x < width && 0 <= y && y < height && board[y * width + x] != '#')
            cells.push_back(y * width + x);
    }
    return cells;
}

Value solve() {
    const int n = board.size();
    vector<Value> her_turn(n * n, Draw), its_turn = her_turn;
    while (true) {
        vector<Value> hers(n * n, Catch), its = hers;
        for (int q = 0; q < n; q++)
            for (int a = 0; a < n; a++) {
                if (q == a || board[q] == '#' || board[a] == '#') continue;
                Value best = board[q] == 'E' ? Escape : Catch, worst = Escape;
                for (int to : moves(q)) best = max(best, its_turn[to * n + a]);
                for (int to : moves(a)) worst = min(worst, her_turn[q * n + to]);
                hers[q * n + a] = best;
                its[q * n + a] = worst;
            }
        if (hers == her_turn && its == its_turn) return hers[board.find('Q') * n + board.find('A')];
        her_turn = hers;
        its_turn = its;
    }
}

int main() {
    while (cin >> width >> height && width > 0) {
        board.clear();
        string row;
        for (int y = 0; y < height && cin >> row; y++) board += row;
        const Value value = solve();
        if (value == Draw) cout << "Queen can not escape and Army can not catch Queen." << endl;
        else cout << (value == Escape ? "Queen can escape." : "Army can catch Queen.") << endl;
    }
}
