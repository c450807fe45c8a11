procedure Equality_Variant is
   type Cell is record
      Size : Natural;
   end record;

   function "=" (A, B : Cell) return Boolean with Subprogram_Variant => (Decreases => A.Size);  --! termination unknown

   function "=" (A, B : Cell) return Boolean is
   begin
      return not (A in B);  --! variant refuted
   end "=";
begin
   null;
end Equality_Variant;
