--  What a function returns is known only within the bounds of its arrays.
procedure Array_Results (S : String) with Pre => S'First = 1 and S'Last = 3 is
   type Small is range 1 .. 3;
   type Triple is array (1 .. 3) of Small;

   function Recursive (K : Natural) return Triple is
     (if K = 0 then (for I in 1 .. 3 => Small (I)) else Recursive (K - 1))
   with Subprogram_Variant => (Decreases => K);

   function Inlined return Triple is
   begin
      return (for I in 1 .. 3 => Small (I));
   end Inlined;

   function Same (X : String; K : Natural) return String is (if K = 0 then X else Same (X, K - 1))
   with Subprogram_Variant => (Decreases => K);

   procedure By_Recursion (J : Integer) with Pre => J = 2 or J mod 1013 = 517 is
      A : constant Triple := Recursive (0);
   begin
      pragma Assert (A (3) = 3);
      pragma Assert ((J in 1 .. 3 and then A (J) = 2) or J < 2000);  --! assertion refuted
   end By_Recursion;

   procedure By_Inlining (J : Integer) with Pre => J = 2 or J mod 1013 = 517 is
      A : constant Triple := Inlined;
   begin
      pragma Assert (Inlined (3) = 3);
      pragma Assert ((J in 1 .. 3 and then Inlined (J) = 2) or J < 2000);  --! assertion refuted
   end By_Inlining;

   T : String := S;
begin
   T (3) := 'a';
   pragma Assert (Same (S (1 .. 2), 0) = Same (T (1 .. 2), 0));
   pragma Assert (Character'Pos (S (3)) * 7 /= 847 or Character'Pos (S (2)) * 5 /= 555);  --! assertion refuted
end Array_Results;
