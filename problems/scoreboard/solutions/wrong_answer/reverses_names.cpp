// Mistake: sorting the pairs backwards also puts equal scores in reverse alphabetical order.
#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

int main() {
    std::ifstream in("input.txt");
    std::ofstream out("output.txt");
    int n;
    in >> n;
    std::vector<std::pair<int, std::string>> students(n);
    for (auto &student : students) in >> student.second >> student.first;
    std::sort(students.rbegin(), students.rend());
    int place = 1;
    for (int i = 0; i < n; i++) {
        if (i > 0 && students[i].first < students[i - 1].first) place = i + 1;
        out << place << ' ' << students[i].second << ' ' << students[i].first << '\n';
    }
}
