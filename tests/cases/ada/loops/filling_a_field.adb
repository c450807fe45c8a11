procedure Filling_A_Field is
   type Vector is array (1 .. 100) of Natural;
   type Buffer is record
      Data : Vector;
      Used : Natural;
   end record;

   procedure Clear (B : out Buffer) with Global => null is
   begin
      for I in B.Data'Range loop
         B.Data (I) := 0;
      end loop;
      B.Used := 0;
   end Clear;

   procedure Clear_Most (B : out Buffer) with Global => null is  --! initialization unknown
   begin
      for I in 1 .. 99 loop
         B.Data (I) := 0;
      end loop;
      B.Used := 0;
   end Clear_Most;
begin
   null;
end Filling_A_Field;
