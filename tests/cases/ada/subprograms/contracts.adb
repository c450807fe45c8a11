procedure Contracts is
   procedure Step (X : in out Natural) with Pre => X < 100, Post => X = X'Old + 1 is
   begin
      X := X + 1;
   end Step;

   procedure Twice (X : in out Natural) with Pre => X < 99, Post => X = X'Old + 2 is
   begin
      Step (X);
      Step (X);
   end Twice;

   procedure Thrice (X : in out Natural) with Pre => X < 99 is
   begin
      Twice (X);
      Step (X);  --! precondition refuted
   end Thrice;

   procedure Vague (X : out Natural) with Post => X > 0 is
   begin
      X := 1;
   end Vague;

   procedure Needs_More with Global => null is
      X : Natural;
   begin
      Vague (X);
      pragma Assert (X = 1);  --! assertion unknown
   end Needs_More;

   procedure Clamp (X : in out Integer);
   pragma Precondition (X > -10);
   pragma Postcondition (X in -9 .. 5);
   procedure Clamp (X : in out Integer) is
   begin
      X := Integer'Min (X, 5);
   end Clamp;

   function Cases (X : Integer) return Integer is (if X > 0 then 1 else 0)
     with Contract_Cases => (X > 0 => Cases'Result = 1, X = 0 => Cases'Result = 0, others => Cases'Result < 1);

   function Overlap (X : Integer) return Integer is (0)
     with Contract_Cases => (X >= 0 => True, X <= 0 => True);  --! contract_case refuted

   function Wrong_Case (X : Integer) return Integer is (0)
     with Contract_Cases => (X > 0  => Wrong_Case'Result = 1,  --! contract_case refuted
                             X <= 0 => Wrong_Case'Result = 0);

   procedure Never (X : Integer) with Pre => X > 5 and X * 2 < 3 is  --! warning, overflow refuted
   begin
      pragma Assert (False);  --! assertion proved
   end Never;
begin
   null;
end Contracts;
