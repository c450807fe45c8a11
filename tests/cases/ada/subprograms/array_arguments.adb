procedure Array_Arguments is
   type Vector is array (Positive range <>) of Integer;
   function Valid (V : Vector) return Boolean with Import, Global => null;

   procedure Outside (V : in out Vector) with Pre => V'First = 1 and then V'Last = 9 and then Valid (V (1 .. 4)), Post => Valid (V (1 .. 4)) is
   begin
      V (5) := 0;
   end Outside;

   procedure Inside (V : in out Vector) with Pre => V'First = 1 and then V'Last = 9 and then Valid (V (1 .. 4)), Post => Valid (V (1 .. 4)) is  --! postcondition refuted
   begin
      V (4) := 0;
   end Inside;
begin
   null;
end Array_Arguments;
