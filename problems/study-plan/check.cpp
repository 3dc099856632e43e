// Accept any order of the courses that obeys every rule.
//
// Called as `check INPUT OUTPUT ANSWER`. Exit 0 accepts and exit 1 rejects; exit 3 means that the
// test itself is faulty. Comments quote nothing from the test, as it may be hidden.
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

enum Status { ACCEPTED = 0, REJECTED = 1, JUDGE_ERROR = 3 };

const int MAX_DIGITS = 9;

[[noreturn]] void finish(Status status, const char *comment) {
    std::cout << comment << '\n';
    std::exit(status);
}

// The next token, or "" at the end. A token too long to be a course is cut short, to bound memory.
std::string read_token(std::istream &stream) {
    std::string token;
    stream >> std::setw(MAX_DIGITS + 1) >> token;
    return token;
}

// The course that a token names, or 0 if it names none.
int parse_course(const std::string &token, int n) {
    if (token.empty() || token.size() > MAX_DIGITS) return 0;
    if (token.find_first_not_of("0123456789") != std::string::npos) return 0;
    int course = std::stoi(token);
    return course <= n ? course : 0;
}

int main(int argc, char **argv) {
    if (argc != 4) finish(JUDGE_ERROR, "usage: check INPUT OUTPUT ANSWER");
    std::ifstream input(argv[1]), output(argv[2]), answer(argv[3]);
    int n, m;
    if (!(input >> n >> m) || !answer) finish(JUDGE_ERROR, "cannot read the test");
    bool order_exists = read_token(answer) != "-1";

    std::string token = read_token(output);
    if (token == "-1") {
        if (!read_token(output).empty()) finish(REJECTED, "extra output after -1");
        if (order_exists) finish(REJECTED, "a suitable order exists");
        return ACCEPTED;
    }

    std::vector<int> position(n + 1, 0);
    for (int place = 1; place <= n; place++) {
        if (token.empty()) finish(REJECTED, "fewer than n courses");
        int course = parse_course(token, n);
        if (course == 0) finish(REJECTED, "expected a course number from 1 to n");
        if (position[course] != 0) finish(REJECTED, "a course is taken twice");
        position[course] = place;
        token = read_token(output);
    }
    if (!token.empty()) finish(REJECTED, "extra output after n courses");

    for (int rule = 0; rule < m; rule++) {
        int a, b;
        if (!(input >> a >> b) || a < 1 || a > n || b < 1 || b > n) {
            finish(JUDGE_ERROR, "cannot read a rule of the test");
        }
        if (position[a] > position[b]) finish(REJECTED, "the order breaks a rule");
    }
    if (!order_exists) finish(JUDGE_ERROR, "the teacher's answer is -1, but this order fits");
    return ACCEPTED;
}
