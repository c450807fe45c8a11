--  An array that is written many times at unknown indices gets a new name. What it holds must survive that.
procedure Many_Stores (Start : Positive; Set : Boolean)
  with Pre => Start in 2 .. 10
is
   type Row is array (1 .. 100) of Natural;
   Cells : Row := (others => 0);

   procedure Put (Offset : Natural) is
   begin
      if Set then
         Cells (Start + Offset) := Offset;
      end if;
   end Put;
begin
   for High in 0 .. 4 loop
      for Low in 0 .. 7 loop
         Put (8 * High + Low);
      end loop;
   end loop;
   pragma Assert (Cells (1) = 0);  --! assertion proved
   pragma Assert (if Set then Cells (Start + 3) = 3 and Cells (Start + 39) = 39);  --! assertion proved
   pragma Assert (Cells (Start + 3) = 3);  --! assertion refuted
end Many_Stores;
