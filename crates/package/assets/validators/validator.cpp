// Checks that standard input is a valid test, byte for byte. With --group, the test must also meet
// the constraints of that subtask.
#include "testlib.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

struct Range {
    int least, most;
};

struct Bounds {
    Range width, height, exits, walls, loops;
};

const int MOST_MAPS = 1;
const bool ENDS_IN_ZEROS = false;
const std::map<std::string, Bounds> SUBTASKS = {
};

// A board is its rows in one string, with a wall after each row. `down` is the step to the next row.
// This turns every cell that can be reached from `cell` into a wall.
void fill(std::string& board, int cell, int down) {
    if (cell < 0 || cell >= (int)board.size() || board[cell] == '#') return;
    board[cell] = '#';
    for (int step : {-1, 1, -down, down}) fill(board, cell + step, down);
}

int occurrences(const std::string& board, char symbol) {
    return (int)std::count(board.begin(), board.end(), symbol);
}

// The number of independent loops: steps between neighbours, less cells, plus separate regions.
int loops(const std::string& board, int down) {
    int count = 0;
    std::string unvisited = board;
    for (int cell = 0; cell < (int)board.size(); cell++) {
        if (board[cell] == '#') continue;
        count += (board[cell + 1] != '#') + (cell >= down && board[cell - down] != '#') - 1;
        count += unvisited[cell] != '#';
        fill(unvisited, cell, down);
    }
    return count;
}

void require(int value, Range range, const char* name) {
    ensuref(range.least <= value && value <= range.most, "the subtask requires %s from %d to %d, not %d",
            name, range.least, range.most, value);
}

void readMap(int width, int height) {
    std::string board;
    for (int row = 0; row < height; row++) {
        board += inf.readToken("[.#QAE]{" + std::to_string(width) + "}", "row") + "#";
        inf.readEoln();
    }
    int down = width + 1;
    ensuref(occurrences(board, 'E') > 0, "the map has no exit");
    for (char side : {'Q', 'A'}) {
        ensuref(occurrences(board, side) == 1, "the map must have exactly one %c", side);
        std::string unreached = board;
        fill(unreached, (int)board.find(side), down);
        ensuref(occurrences(unreached, 'E') == 0, "%c cannot reach every exit", side);
    }

    auto found = SUBTASKS.find(validator.group());
    if (found == SUBTASKS.end()) return;
    const Bounds& bounds = found->second;
    require(width, bounds.width, "a width");
    require(height, bounds.height, "a height");
    require(occurrences(board, 'E'), bounds.exits, "exits");
    require(occurrences(board, '#') - height, bounds.walls, "walls");
    require(loops(board, down), bounds.loops, "loops");
}

int main(int argc, char* argv[]) {
    registerValidation(argc, argv);
    for (int maps = 0; maps == 0 || ENDS_IN_ZEROS || !inf.eof(); maps++) {
        int least = ENDS_IN_ZEROS ? 0 : 1;
        int width = inf.readInt(least, 30, "W");
        inf.readSpace();
        int height = inf.readInt(least, 30, "H");
        inf.readEoln();
        if (width == 0 && height == 0 && maps > 0) break;
        ensuref(width > 0 && height > 0, "both sides of a map must be at least 1");
        ensuref(maps < MOST_MAPS, "a file may hold at most %d maps", MOST_MAPS);
        readMap(width, height);
    }
    inf.readEof();
}
