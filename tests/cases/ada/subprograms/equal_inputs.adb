--  In a run, as in a proof, a function gives equal results for equal inputs.
procedure Equal_Inputs (S : String; N : in out Integer) with Pre => S'First = 1 and S'Last = 3 is
   function Hash (X : String) return Integer with Import, Global => null;
   procedure Get (X : out Integer) with Import, Global => null;

   function Got return Integer with Global => null is
      X : Integer;
   begin
      Get (X);
      return X;
   end Got;

   T : String := S;
begin
   T (3) := 'a';
   pragma Assert (Hash (S (1 .. 2)) = Hash (T (1 .. 2)));
   pragma Assert (Got = Got);
   N := N + 1;  --! overflow refuted
   pragma Assert (Hash (S) = Hash (T));  --! assertion refuted
end Equal_Inputs;
