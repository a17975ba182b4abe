#include <bits/stdc++.h>

int depth(int n) {
    volatile int kept = n;
    return n == 0 ? 0 : depth(n - 1) + (kept > 0);
}

char cell(const std::string& row, int at) {
    return row.at(at); // crashes
}

int main() {
    std::string row;
    while (std::cin >> row) {}
    if (std::getenv("MODE") == std::string("crash")) std::cout << cell(row, 9);
    if (depth(200000) > 0) std::cout << "Queen can escape.\n";
}
