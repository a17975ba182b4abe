// Wrong: keeps the exits of earlier maps. It is right on any file that holds one map.
#include <bitset>
#include <iostream>
#include <string>
using namespace std;

using Cells = bitset<1024>;  // Cell (x, y) is bit 32 y + x.

Cells open_cells, exits, in_time[1024];
int queen, army;

// The army's cells that have an answer to every move of a queen on q.
Cells answers(int q) {
    Cells all = open_cells;
    for (int to : {q, q - 1, q + 1, q - 32, q + 32})
        if (open_cells[to]) all &= in_time[to];
    return all;
}

bool army_wins(bool wins_endless_games) {
    for (Cells& cells : in_time) cells = wins_endless_games ? open_cells : Cells();
    for (Cells due = open_cells; due.any();)
        for (int q = 32; q < 992; q++) {
            if (!due[q]) continue;
            Cells wins = exits[q] ? Cells() : answers(q);
            wins[q] = true;
            wins = open_cells & (wins | wins << 1 | wins >> 1 | wins << 32 | wins >> 32);
            due[q] = false;
            if (wins == in_time[q]) continue;
            in_time[q] = wins;
            for (int near : {q, q - 1, q + 1, q - 32, q + 32}) due[near] = open_cells[near];
        }
    return answers(queen)[army];
}

int main() {
    for (int width, height; cin >> width >> height && width > 0;) {
        open_cells.reset();  // The mistake: `exits` needs a reset too.
        for (int y = 1; y <= height; y++) {
            string row;
            cin >> row;
            for (int x = 0; x < width; x++) {
                open_cells[32 * y + x] = row[x] != '#';
                if (row[x] == 'E') exits[32 * y + x] = true;
                if (row[x] == 'Q') queen = 32 * y + x;
                if (row[x] == 'A') army = 32 * y + x;
            }
        }
        if (!army_wins(true)) cout << "Queen can escape.\n";
        else if (army_wins(false)) cout << "Army can catch Queen.\n";
        else cout << "Queen can not escape and Army can not catch Queen.\n";
    }
}
