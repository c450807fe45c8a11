procedure Equality_Precondition is
   type Total is record
      N : Natural;
   end record;
   function "=" (A, B : Total) return Boolean is (A.N = B.N) with Pre => A.N >= 0;  --! precondition proved

   type Partial is record
      N : Natural;
   end record;
   function "=" (A, B : Partial) return Boolean is (A.N = B.N) with Pre => A.N > 0;  --! precondition refuted
begin
   null;
end Equality_Precondition;
