package body Counter is
   procedure Tick is
   begin
      Count := Count + 1;
   end Tick;

   function Peek return Natural with Refined_Post => Peek'Result = Natural'Min (Count, Limit) is
   begin
      return Natural'Min (Count, Limit);
   end Peek;

   procedure Inside with Pre => Count = 3 is
   begin
      pragma Assert (Peek = 3);
   end Inside;
begin
   Count := 0;
   Other := Limit;
end Counter;
