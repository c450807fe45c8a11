pragma Ada_2022;

procedure Conditional_Old is
   type Vector is array (1 .. 5) of Natural;

   procedure Guarded (V : in out Vector; I : Integer) with Post => (if I >= 1 and I <= 5 then V (I) = V (I)'Old) is
   begin
      null;
   end Guarded;

   --  A membership test is not known on entry, so the prefix is always evaluated.
   pragma Unevaluated_Use_Of_Old (Allow);
   procedure Eager (V : in out Vector; I : Integer) with Post => (if I in 1 .. 5 then V (I) = V (I)'Old) is  --! index refuted
   begin
      null;
   end Eager;
begin
   null;
end Conditional_Old;
