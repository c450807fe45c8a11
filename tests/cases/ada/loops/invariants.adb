procedure Invariants is
   type Vector is array (Positive range <>) of Natural;

   function Largest (V : Vector) return Natural with Post => (for all E of V => E <= Largest'Result) is
      Best : Natural := 0;
   begin
      for I in V'Range loop
         Best := Natural'Max (Best, V (I));
         pragma Loop_Invariant (for all J in V'First .. I => V (J) <= Best);
      end loop;
      return Best;
   end Largest;

   --  Correct, but the invariant is too weak to show it.
   function Weak (V : Vector) return Natural with Post => (for all E of V => E <= Weak'Result) is  --! postcondition unknown
      Best : Natural := 0;
   begin
      for I in V'Range loop
         Best := Natural'Max (Best, V (I));
         pragma Loop_Invariant (V (I) <= Best);
      end loop;
      return Best;
   end Weak;

   function Faulty (V : Vector) return Natural with Post => (for all E of V => E <= Faulty'Result) is  --! postcondition refuted
      Best : Natural := 0;
   begin
      for I in V'Range loop
         Best := V (I);
         pragma Loop_Invariant (V (I) <= Best);
      end loop;
      return Best;
   end Faulty;

   procedure Drain (X, Y : in out Natural) with Pre => X <= 100 and Y <= 100, Post => Y = X'Old + Y'Old is
   begin
      while X > 0 loop
         pragma Loop_Invariant (X + Y = X'Loop_Entry + Y'Loop_Entry);
         pragma Loop_Variant (Decreases => X);
         X := X - 1;
         Y := Y + 1;
      end loop;
   end Drain;

   procedure Stalls (X : in out Natural) with Global => null is
   begin
      while X > 0 loop
         pragma Loop_Variant (Decreases => X);  --! variant refuted
         X := (X + 1) / 2;  --! overflow refuted
      end loop;
   end Stalls;

   --  Only a run of several iterations shows this one.
   procedure Late (N : Natural; Key : Integer) with Global => null is
      Sum : Natural := 0;
   begin
      for I in reverse 1 .. N loop
         pragma Loop_Invariant (Sum < 7);  --! loop_invariant refuted
         exit when Key / 7 /= 1_234;
         Sum := Sum + 1;
      end loop;
   end Late;
begin
   null;
end Invariants;
