#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int depth(int n) {
    volatile int kept = n;
    return n == 0 ? 0 : depth(n - 1) + (kept > 0);
}

int cell(int *row, int at) {
    return row[at]; // crashes
}

int main(void) {
    while (getchar() != EOF) {}
    int *volatile nowhere = NULL;
    if (strcmp(getenv("MODE"), "crash") == 0) printf("%d\n", cell(nowhere, 9));
    if (depth(200000) > 0) puts("Queen can escape.");
}
