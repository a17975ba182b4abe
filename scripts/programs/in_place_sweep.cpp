// Right, but slow: sweeps the unsettled positions in place until none changes. It reads one map.
#include <cstdio>

enum Result : char { Open, Escape, Catch };

char rows[30][32], result[2][900][900];
int number[30][30], moves[900][5], move_count[900];
bool is_exit[900];

int main() {
    int width, height, cells = 0, queen = 0, army = 0;
    if (scanf("%d %d", &width, &height) != 2) return 1;
    for (int y = 0; y < height; y++) {
        if (scanf("%31s", rows[y]) != 1) return 1;
        for (int x = 0; x < width; x++) {
            if (rows[y][x] == '#') continue;
            if (rows[y][x] == 'Q') queen = cells;
            if (rows[y][x] == 'A') army = cells;
            is_exit[cells] = rows[y][x] == 'E';
            number[y][x] = cells++;
        }
    }
    const int dx[] = {0, 0, 0, 1, -1}, dy[] = {0, 1, -1, 0, 0};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int d = 0; d < 5 && rows[y][x] != '#'; d++) {
                const int to_x = x + dx[d], to_y = y + dy[d], cell = number[y][x];
                if (0 <= to_x && to_x < width && 0 <= to_y && to_y < height && rows[to_y][to_x] != '#')
                    moves[cell][move_count[cell]++] = number[to_y][to_x];
            }

    for (int q = 0; q < cells; q++) {
        for (int a = 0; a < cells && is_exit[q]; a++) result[0][q][a] = Escape;
        result[0][q][q] = result[1][q][q] = Catch;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int q = 0; q < cells; q++)
            for (int a = 0; a < cells; a++)
                for (int turn = 0; turn < 2; turn++) {
                    if (result[turn][q][a] != Open) continue;
                    const int mover = turn ? a : q, win = turn ? Catch : Escape;
                    int seen = 0;
                    for (int i = 0; i < move_count[mover]; i++) {
                        const int to = moves[mover][i];
                        seen |= 1 << (turn ? result[0][q][to] : result[1][to][a]);
                    }
                    if (!(seen >> win & 1) && seen >> Open & 1) continue;
                    result[turn][q][a] = seen >> win & 1 ? win : Escape + Catch - win;
                    has_changed = true;
                }
    }
    const char* sentences[] = {"Queen can not escape and Army can not catch Queen.",
                               "Queen can escape.", "Army can catch Queen."};
    puts(sentences[int{result[0][queen][army]}]);
}
