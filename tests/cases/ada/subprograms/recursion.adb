procedure Recursion is
   function Triangle (N : Natural) return Natural is (if N = 0 then 0 else N + Triangle (N - 1))
     with Pre => N <= 1_000, Post => Triangle'Result <= N * 1_000, Subprogram_Variant => (Decreases => N);

   function By_Loop (N : Natural) return Natural with Pre => N <= 1_000, Post => By_Loop'Result = Triangle (N) is
      Sum : Natural := 0;
   begin
      for I in 1 .. N loop
         Sum := Sum + I;
         pragma Loop_Invariant (Sum = Triangle (I));
      end loop;
      return Sum;
   end By_Loop;

   --  Its own postcondition must not prove it, since the variant does not decrease.
   function Liar (N : Natural) return Boolean  --! termination unknown
     with Post => False, Subprogram_Variant => (Decreases => N);  --! postcondition unknown
   function Liar (N : Natural) return Boolean is (Liar (N));  --! variant refuted

   function Forever return Integer with Post => False is
   begin
      loop  --! termination unknown
         null;
      end loop;
      return 0;
   end Forever;

   procedure Trusts_Forever with Global => null is
      X : constant Integer := Forever;
   begin
      pragma Assert (X = 1);  --! assertion unknown
   end Trusts_Forever;

   procedure Trusts_Liar with Global => null is
   begin
      pragma Assert (Liar (1) and not Liar (1));  --! assertion unknown
   end Trusts_Liar;

   --  A postcondition holds only under the precondition.
   function Impossible (X : Integer) return Boolean is (True) with Pre => X > 0, Post => X > 0;

   procedure Outside (X : Integer) with Pre => X <= 0 or else Impossible (X) is
   begin
      pragma Assert (X > 0);  --! assertion refuted
   end Outside;
begin
   pragma Assert (Triangle (10) = 55);
end Recursion;
