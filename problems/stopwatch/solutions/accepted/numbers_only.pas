program Stopwatch;
var
  t: longint;
begin
  readln(t);
  writeln(t div 3600, ' ', t mod 3600 div 60, ' ', t mod 60);
end.
