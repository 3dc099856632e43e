program Scoreboard;
type
  Student = record
    name: string[20];
    points: longint;
  end;
var
  source, target: text;
  students: array[1..1000] of Student;
  next: Student;
  n, i, j, place: longint;
  letter: char;

function Before(const a, b: Student): boolean;
begin
  Before := (a.points > b.points) or ((a.points = b.points) and (a.name < b.name));
end;

begin
  assign(source, 'input.txt');
  reset(source);
  readln(source, n);
  for i := 1 to n do
  begin
    next.name := '';
    read(source, letter);
    while letter <> ' ' do
    begin
      next.name := next.name + letter;
      read(source, letter);
    end;
    readln(source, next.points);
    j := i;
    while (j > 1) and Before(next, students[j - 1]) do
    begin
      students[j] := students[j - 1];
      j := j - 1;
    end;
    students[j] := next;
  end;
  close(source);

  assign(target, 'output.txt');
  rewrite(target);
  place := 1;
  for i := 1 to n do
  begin
    if (i > 1) and (students[i].points < students[i - 1].points) then
      place := i;
    writeln(target, place, ' ', students[i].name, ' ', students[i].points);
  end;
  close(target);
end.
