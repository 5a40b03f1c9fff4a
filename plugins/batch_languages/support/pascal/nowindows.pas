{ Stands in for the unit Windows, which a console program uses to set its code page. }
unit nowindows;

interface

const
  CP_UTF8 = 65001;

function SetConsoleCP(Page: LongWord): Boolean;
function SetConsoleOutputCP(Page: LongWord): Boolean;
procedure Sleep(Milliseconds: LongWord);

implementation

function SetConsoleCP(Page: LongWord): Boolean; begin SetConsoleCP := True end;
function SetConsoleOutputCP(Page: LongWord): Boolean; begin SetConsoleOutputCP := True end;
procedure Sleep(Milliseconds: LongWord); begin end;

end.
