with Counter; use Counter;

procedure Main with Pre => Count = 0 is  --! precondition proved
   Before : constant Natural := Other with Ghost;
begin
   Tick;
   pragma Assert (Count = 1 and Other = Before);
   pragma Assert (Peek = 1);  --! assertion unknown
   pragma Assert (Count = 0);  --! assertion refuted
end Main;
