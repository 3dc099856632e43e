#include <iostream>
#include <vector>

enum State { NEW, STARTED, TAKEN };

std::vector<std::vector<int>> needs;
std::vector<State> state;
std::vector<int> order;

// Takes a course after all that it needs. Returns false if the rules form a cycle.
bool take(int course) {
    if (state[course] != NEW) return state[course] == TAKEN;
    state[course] = STARTED;
    for (int earlier : needs[course]) {
        if (!take(earlier)) return false;
    }
    state[course] = TAKEN;
    order.push_back(course);
    return true;
}

int main() {
    int n, m;
    std::cin >> n >> m;
    needs.resize(n + 1);
    state.assign(n + 1, NEW);
    for (int i = 0; i < m; i++) {
        int a, b;
        std::cin >> a >> b;
        needs[b].push_back(a);
    }
    for (int course = 1; course <= n; course++) {
        if (!take(course)) {
            std::cout << "-1\n";
            return 0;
        }
    }
    for (int course : order) std::cout << course << ' ';
    std::cout << '\n';
}
