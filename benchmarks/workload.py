"""The problem and the programs that the judging benchmark runs: sort numbers, print two sums."""

import random
from pathlib import Path

_CPP_BODY = """using namespace std;
int main() {
    int n; cin >> n;
    vector<long long> a(n);
    for (auto &x : a) cin >> x;
    sort(a.begin(), a.end());
    long long sum = SALT, odd = 0;
    for (int i = 0; i < n; i++) { sum += a[i]; if (i % 2) odd += a[i]; }
    cout << sum - SALT << " " << odd << "\\n";
}
"""
PROGRAMS = {  # SALT makes each source distinct, in its code and not only in a comment
    "C": (
        ".c",
        """#include <stdio.h>
#include <stdlib.h>
static int order(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
int main(void) {
    int n; long long sum = SALT, odd = 0;
    if (scanf("%d", &n) != 1) return 1;
    int *a = malloc(n * sizeof *a);
    for (int i = 0; i < n; i++) if (scanf("%d", a + i) != 1) return 1;
    qsort(a, n, sizeof *a, order);
    for (int i = 0; i < n; i++) { sum += a[i]; if (i % 2) odd += a[i]; }
    printf("%lld %lld\\n", sum - SALT, odd);
}
""",
    ),
    "C++, bits/stdc++.h": (".cpp", "#include <bits/stdc++.h>\n" + _CPP_BODY),
    "C++, three headers": (
        ".cpp",
        "#include <algorithm>\n#include <iostream>\n#include <vector>\n" + _CPP_BODY,
    ),
    "Python": (
        ".py",
        """n = int(input())
a = sorted(map(int, input().split()))
print(sum(a, SALT) - SALT, sum(a[1::2]))
""",
    ),
    "Java": (
        ".java",
        """import java.io.*;
import java.util.*;
public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int[] a = new int[Integer.parseInt(in.readLine().trim())];
        StringTokenizer words = new StringTokenizer(in.readLine());
        for (int i = 0; i < a.length; i++) a[i] = Integer.parseInt(words.nextToken());
        Arrays.sort(a);
        long sum = SALT, odd = 0;
        for (int i = 0; i < a.length; i++) { sum += a[i]; if (i % 2 == 1) odd += a[i]; }
        System.out.println((sum - SALT) + " " + odd);
    }
}
""",
    ),
}


def write_problem(folder: Path) -> Path:
    """Twenty tests: 17 tiny ones, and 3 of 20,000 integers."""
    chance = random.Random(1)
    (folder / "tests").mkdir(parents=True)
    (folder / "passport.toml").write_text('title = "Sums"\ntime_limit = 2\n')
    for number, size in enumerate([*range(1, 18), 20_000, 20_000, 20_000], start=1):
        values = [chance.randint(-(10**6), 10**6) for _ in range(size)]
        (folder / f"tests/{number}.in").write_text(f"{size}\n{' '.join(map(str, values))}\n")
        (folder / f"tests/{number}.out").write_text(f"{sum(values)} {sum(sorted(values)[1::2])}\n")
    return folder


def write_sources(folder: Path, kind: str, count: int) -> list[Path]:
    """Sources that no earlier run has seen."""
    extension, text = PROGRAMS[kind]
    paths = []
    for salt in random.sample(range(10**9), count):
        paths.append(folder / f"{salt}{extension}")
        paths[-1].write_text(text.replace("SALT", str(salt)))
    return paths
