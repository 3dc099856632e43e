program Pyramid;
var
  n, row, column, width: longint;
begin
  readln(n);
  for row := 1 to n do
  begin
    for column := 1 to n - row do
      write(' ');
    width := 2 * row - 1;
    for column := 1 to width do
      if (row = n) or (column = 1) or (column = width) then
        write('*')
      else
        write('.');
    writeln;
  end;
end.
