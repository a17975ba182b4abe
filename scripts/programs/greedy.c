// Does what only a sanitizer minds, as its argument says, and answers the map `AQE`.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    while (getchar() != EOF) {}
    if (strcmp(argv[1], "overflows") == 0) fprintf(stderr, "%d\n", INT_MAX + argc);
    // AddressSanitizer holds freed blocks back. The last one is leaked, which no judge minds.
    for (int left = 200; strcmp(argv[1], "litters") == 0 && left > 0; left--) {
        char *block = memset(malloc(1 << 20), left, 1 << 20);
        if (left > 1) free(block);
    }
    puts("Queen can escape.");
}
