import pytest
from judging import submit

ADD = "console.log(text.trim().split(' ').reduce((a, b) => +a + +b))"


@pytest.mark.parametrize(
    "program",
    [
        f"const text = require('fs').readFileSync('/dev/stdin', 'utf8'); {ADD}",
        f"require('readline').createInterface({{input: process.stdin}}).on('line', text => {ADD})",
        f"import {{ readFileSync }} from 'fs';\nconst text = readFileSync(0, 'utf8'); {ADD}",
    ],
)
def test_the_usual_ways_to_read_input_work(judge, program):
    assert submit(judge, "a.js", program).verdict == "AC"
