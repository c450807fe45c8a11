procedure Unrolling is
   type Vector is array (1 .. 8) of Natural;

   function Ones (V : Vector) return Natural with Post => Ones'Result <= 8 is
      Count : Natural := 0;
   begin
      for I in V'Range loop
         if V (I) = 1 then
            Count := Count + 1;
         end if;
      end loop;
      return Count;
   end Ones;

   function Too_Few (V : Vector) return Natural with Post => Too_Few'Result <= 7 is  --! postcondition refuted
      Count : Natural := 0;
   begin
      for I in V'Range when V (I) = 17 loop
         Count := Count + 1;
      end loop;
      return Count;
   end Too_Few;

   Total : Natural := 0;
begin
   Outer : for I in 1 .. 4 loop
      for J in 1 .. I loop
         exit Outer when I + J = 7;
         Total := Total + 1;
      end loop;
   end loop Outer;
   pragma Assert (Total = 8);
end Unrolling;
