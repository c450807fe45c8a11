procedure Copies is
   subtype Pair is String (1 .. 2);
   type Nothing is null record;

   function Falls_Off (Returns : Boolean) return Nothing is  --! initialization unknown
   begin
      if Returns then
         return (null record);
      end if;
   end Falls_Off;

   procedure Forget (X : out Pair) is null;
   procedure Keep (X : in out Pair) is null;

   procedure Fill (X : out Pair) is
   begin
      X := "ab";
   end Fill;

   A, B, C : String (2 .. 3);
begin
   Forget (A);  --! initialization unknown
   Keep (B);  --! initialization unknown
   Fill (C);
   pragma Assert (C (2) = 'a');
end Copies;
