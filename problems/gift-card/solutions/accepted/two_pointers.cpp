#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n, s;
    std::cin >> n >> s;
    std::vector<std::pair<int, int>> items(n);  // price, number
    for (int i = 0; i < n; i++) {
        std::cin >> items[i].first;
        items[i].second = i + 1;
    }
    std::sort(items.begin(), items.end());
    int cheap = 0, dear = n - 1;
    while (cheap < dear) {
        int total = items[cheap].first + items[dear].first;
        if (total == s) {
            std::cout << items[dear].second << ' ' << items[cheap].second << '\n';
            return 0;
        }
        if (total < s) {
            cheap++;
        } else {
            dear--;
        }
    }
    std::cout << "-1\n";
}
