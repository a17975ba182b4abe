// Accepts an output that has the same words as the answer, in the same case.
#include "testlib.h"

#include <string>

int main(int argc, char* argv[]) {
    registerTestlibCmd(argc, argv);
    int words = 0;
    while (!ans.seekEof()) {
        words++;
        std::string expected = ans.readToken();
        if (ouf.seekEof()) quitf(_wa, "the output ends before word %d", words);
        std::string found = ouf.readToken();
        if (found != expected) {
            quitf(_wa, "word %d should be %s, not %s", words, expected.c_str(), compress(found).c_str());
        }
    }
    if (!ouf.seekEof()) quitf(_wa, "the output goes on after word %d", words);
    quitf(_ok, "%d words", words);
}
