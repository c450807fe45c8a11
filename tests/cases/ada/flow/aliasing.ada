procedure Aliasing is
   type Row is array (1 .. 2) of Integer;
   Shared, Own : Row := (0, 0);
   Count : Integer := 0;

   procedure From_Shared (R : out Row) with Global => Shared is
   begin
      R := Shared;
   end From_Shared;

   procedure To_Shared (R : Row; N : Integer) with Global => (Output => (Shared, Count)) is
   begin
      Count := 1;
      Shared := (R (2), N);
   end To_Shared;
begin
   From_Shared (Own);  --! aliasing proved
   From_Shared (Shared);  --! aliasing unknown
   To_Shared (Own, Count);  --! aliasing proved
   To_Shared (Shared, 0);  --! aliasing unknown
end Aliasing;
