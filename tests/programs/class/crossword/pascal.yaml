turbo-pascal:
  passes: all
  saved: cp1251
  files:
    KROSS.PAS: |
      program kross;
      uses crt;
      @solve.pas
      var i: integer;
      begin
        clrscr;
        write('Введите N: '); readln(n);
        for i := 1 to n do readln(g[i]);
        write('Сколько слов? '); readln(m);
        for i := 1 to m do readln(w[i]);
        if solve(0) then for i := 1 to n do writeln(g[i]) else writeln('Решения нет');
        readkey;
      end.

pascal-abc:
  passes: all
  by_hand: true
  saved: utf-8-sig
  files:
    Program1.pas: |
      @solve.pas
      begin
        var f: text;
        assign(f, 'input.txt'); reset(f);
        readln(f, n);
        for var i := 1 to n do readln(f, g[i]);
        while not eof(f) do begin m += 1; readln(f, w[m]); end;
        if solve(0) then for var i := 1 to n do writeln(g[i]) else writeln('Невозможно');
      end.
