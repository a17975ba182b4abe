// Wrong: lets her escape only through a safe cell, one from which she wins a race wherever the
// army stands. That misses the forks that depend on where the army was forced to go.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const char* solve(const vector<string>& rows) {
    vector<int> xs, ys, exits, reachable;
    int n = 0, queen = 0, army = 0;
    for (size_t y = 0; y < rows.size(); y++)
        for (size_t x = 0; x < rows[y].size(); x++) {
            if (rows[y][x] == 'Q') queen = n;
            if (rows[y][x] == 'A') army = n;
            if (rows[y][x] == 'E') exits.push_back(n);
            if (rows[y][x] != '#') xs.push_back(x), ys.push_back(y), n++;
        }
    vector<vector<int>> next(n), steps(n, vector<int>(n, n));
    for (int c = 0; c < n; c++)
        for (int d = 0; d < n; d++)
            if (abs(xs[c] - xs[d]) + abs(ys[c] - ys[d]) == 1) next[c].push_back(d);
    for (int from = 0; from < n; from++) {
        vector<int> queue = {from};
        steps[from][from] = 0;
        for (size_t i = 0; i < queue.size(); i++)
            for (int to : next[queue[i]])
                if (steps[from][to] == n) steps[from][to] = steps[from][queue[i]] + 1, queue.push_back(to);
        if (from == army) reachable = queue;
    }

    auto is_hers = [&](int c) { return steps[queen][c] < steps[army][c]; };
    auto is_safe = [&](int q) {
        // The mistake: the army cannot be just anywhere by the time that she gets to q.
        return all_of(reachable.begin(), reachable.end(), [&](int a) {
            return a == q || any_of(exits.begin(), exits.end(), [&](int e) { return steps[q][e] < steps[a][e]; });
        });
    };
    for (int c = 0; c < n; c++)
        if (is_hers(c) && is_safe(c)) return "Queen can escape.";

    // Cut off the dead ends. What still has neighbours is a loop, or lies between two.
    for (int start = 0; start < n; start++)
        for (int c = start; next[c].size() == 1;) {
            const int rest = next[c].back();
            next[c].clear();
            next[rest].erase(find(next[rest].begin(), next[rest].end(), c));
            c = rest;
        }
    for (int c = 0; c < n; c++)
        if (is_hers(c) && !next[c].empty()) return "Queen can not escape and Army can not catch Queen.";
    return "Army can catch Queen.";
}

int main() {
    for (int width, height; cin >> width >> height && width > 0;) {
        vector<string> rows(height);
        for (string& row : rows) cin >> row;
        cout << solve(rows) << '\n';
    }
}
