procedure Dead_Branches is
   Tracing : constant Boolean := False;
   Count   : Integer := 0;

   procedure Trace is
   begin
      Count := 1;
   end Trace;

   procedure Quiet with Global => null is  --! global proved
   begin
      if Tracing then
         Trace;
      elsif not Tracing then
         null;
      elsif Count = 1 then
         Count := 2;
      end if;
   end Quiet;

   procedure Loud with Global => null is
   begin
      if not Tracing then
         Trace;  --! global unknown
      end if;
   end Loud;
begin
   Quiet;
   pragma Assert (Count = 0);  --! assertion proved
end Dead_Branches;
