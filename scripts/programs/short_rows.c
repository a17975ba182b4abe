// A right solution, but for the room that it gives a row: that of 30 cells ends in a crash.
#include <stdio.h>
#include <string.h>

enum { SIDE = 32, CELLS = SIDE * SIDE, LONGEST_ROW = 29 };
static const int STEPS[] = {0, 1, -1, SIDE, -SIDE};
static char board[CELLS];

// Positions, by the side to move (the queen is 0) and the cells of the queen and the army.
static char is_won[2][CELLS][CELLS], moves_left[2][CELLS][CELLS];
static int queue[2 * CELLS * CELLS], queued;

static int is_open(int cell) { return cell >= 0 && cell < CELLS && board[cell] && board[cell] != '#'; }

static void win(int turn, int queen, int army) {
    is_won[turn][queen][army] = 1;
    queue[queued++] = (turn * CELLS + queen) * CELLS + army;
}

// The side that has won in this position, or -1 if the game goes on.
static int winner(int turn, int queen, int army) {
    return queen == army ? 1 : turn == 0 && board[queen] == 'E' ? 0 : -1;
}

// Whether `side` can force a win from the start, by going back from its wins.
static int wins(int side, int first_queen, int first_army) {
    queued = 0;
    for (int queen = 0; queen < CELLS; queen++)
        for (int army = 0; is_open(queen) && army < CELLS; army++)
            for (int turn = 0; is_open(army) && turn < 2; turn++) {
                int moves = 0;
                for (int step = 0; step < 5; step++) moves += is_open((turn ? army : queen) + STEPS[step]);
                moves_left[turn][queen][army] = turn == side ? 1 : moves;
                is_won[turn][queen][army] = 0;
                if (winner(turn, queen, army) == side) win(turn, queen, army);
            }
    for (int next = 0; next < queued; next++)
        for (int step = 0; step < 5; step++) {
            int turn = !(queue[next] / CELLS / CELLS);
            int queen = queue[next] / CELLS % CELLS + (turn ? 0 : STEPS[step]);
            int army = queue[next] % CELLS + (turn ? STEPS[step] : 0);
            if (!is_open(queen) || !is_open(army) || winner(turn, queen, army) >= 0) continue;
            if (!is_won[turn][queen][army] && --moves_left[turn][queen][army] == 0) win(turn, queen, army);
        }
    return is_won[0][first_queen][first_army];
}

int main(void) {
    int width, height;
    while (scanf("%d %d", &width, &height) == 2 && width > 0) {
        memset(board, 0, sizeof board);
        for (int y = 1; y <= height; y++) {
            char *volatile row = width <= LONGEST_ROW ? board + y * SIDE + 1 : NULL;
            for (int x = 0; x < width; x++) {
                char symbol;
                if (scanf(" %c", &symbol) == 1) row[x] = symbol;
            }
        }
        int queen = (char *)memchr(board, 'Q', CELLS) - board;
        int army = (char *)memchr(board, 'A', CELLS) - board;
        puts(wins(0, queen, army)   ? "Queen can escape."
             : wins(1, queen, army) ? "Army can catch Queen."
                                    : "Queen can not escape and Army can not catch Queen.");
    }
}
